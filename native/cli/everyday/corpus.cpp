#include "native/cli/everyday/commands.hpp"
#include "native/io/library.hpp"
#include "native/io/parallel.hpp"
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
    const Game& game = folder.game;
    const Path source = example_.empty() ? folder.example() : example_;
    const CorpusMaker maker(game, loadLevels(source, game.alphabet()), nameOf(source));
    Corpus corpus;
    for (const CorpusClass kind : corpusClasses(game)) corpus.push_back({kind});
    const auto fileOf = [&](const CorpusPart& part) { return out_ / (part.kind.name() + ".lvl"); };
    for (const CorpusPart& part : corpus) checkWritable(fileOf(part));
    fill(game, maker, corpus);
    // Nothing is written until every class is complete, so a refusal leaves an earlier corpus as it was.
    for (const CorpusPart& part : corpus) writeFile(fileOf(part), toText(part.levels));
    tell(text("Wrote ", counted(perClass_ * std::ssize(corpus), "level"), " to ", out_.string()));
  }

 private:
  void fill(const Game& game, const CorpusMaker& maker, Corpus& corpus) const {
    const int classes = static_cast<int>(game.classes.size());
    Progress progress("corpus", perClass_ * std::ssize(corpus));
    const auto make = [&](CorpusPart& part, const PairRules* pairs) {
      part.levels = maker.make(part.kind, perClass_, seed_, pairs, [&] { progress.advance(); });
    };
    inParallel(classes, [&](int i) { make(corpus[i], nullptr); });
    const PairRules pairs = learnPairs(game, levelsOf(corpus, true));
    inParallel(classes, [&](int i) { make(corpus[classes + i], &pairs); });
  }
};

}  // namespace

std::shared_ptr<Command> corpusCommand() { return std::make_shared<MakeCorpus>(); }

}  // namespace tw
