#include "native/cli/everyday/commands.hpp"
#include "native/io/library.hpp"
#include "native/io/progress.hpp"

namespace tw {
namespace {

class MakeCorpus : public Command {
  std::string game_;
  Path example_;
  int perClass_ = 3000;
  std::uint32_t seed_ = 1;
  Path out_;

 public:
  Usage usage() override {
    return {"corpus",
            "Make playable and unplayable levels from an example's patterns",
            "tilewright corpus --game mario --per-class 3000 --seed 1 --out corpus/mario",
            {gameOption(game_),
             {"--example", &example_, "The level or levels to learn from, if not the game's own"},
             {"--per-class", &perClass_, "Levels in each file", false, Range{1, 100000}},
             seedOption(seed_),
             {"--out", &out_, "The folder for playable-K.lvl and unplayable-K.lvl", true}}};
  }

  void run() override {
    const GameFolder folder(game_);
    if (folder.recipe.hills && !example_.empty())
      refuse("--example does not apply: ", folder.game.title, " levels come from a procedural generator");
    makeCorpus(folder, example_.empty() ? folder.example() : example_, perClass_, seed_, out_);
    tell(text("Wrote ", counted(std::ssize(corpusClasses(folder.recipe)) * perClass_, "level"), " to ",
              out_.string()));
  }
};

}  // namespace

std::shared_ptr<Command> corpusCommand() { return std::make_shared<MakeCorpus>(); }

}  // namespace tw
