#include <nlohmann/json.hpp>

#include "native/cli/everyday/commands.hpp"
#include "native/cli/level_input.hpp"
#include "native/io/library.hpp"
#include "native/io/progress.hpp"

namespace tw {
namespace {

class Score : public Command {
  std::string game_;
  LevelInput input_;
  Path corpus_;
  std::optional<int> features_;
  bool json_ = false;

 public:
  Usage usage() override {
    return {
        "score", "Measure levels against a corpus",
        "tilewright sample cave/lstm --raw --count 3000 | tilewright score --game cave -",
        input_.options({gameOption(game_),
                        referenceOption(corpus_),
                        {"--features", &features_, "The count that was asked for, if the levels do not say",
                         false, Range{0, kMaxColumns}},
                        jsonOption(json_)})};
  }

  void run() override {
    const GameFolder folder(game_);
    const Reference reference(folder.game, folder.playableCorpus(corpus_));
    std::vector<Sample> samples = input_.load(folder.game);
    std::int64_t unasked = 0;
    for (Sample& sample : samples) {
      if (features_) sample.asked = features_;
      unasked += sample.asked ? 0 : 1;
    }
    const Scores scores = reference.score(samples);
    print(json_ ? toJson(scores).dump(2) + "\n" : toAlignedText(describe(scores)));
    if (corpus_.empty())
      tell(text("Measured against ", folder.game.title, "'s own corpus; --corpus names another."));
    if (unasked > 0)
      tell(text("No feature count was asked of ", counted(unasked, "level"), ", so any count is correct."));
  }
};

}  // namespace

std::shared_ptr<Command> scoreCommand() { return std::make_shared<Score>(); }

}  // namespace tw
