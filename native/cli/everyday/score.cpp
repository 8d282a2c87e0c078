#include <algorithm>
#include <nlohmann/json.hpp>

#include "native/cli/everyday/commands.hpp"
#include "native/cli/level_input.hpp"
#include "native/io/library.hpp"
#include "native/io/progress.hpp"
#include "shared/base/bytes.hpp"

namespace tw {
namespace {

class Score : public Command {
  std::string game_;
  LevelInput input_;
  Path corpus_;
  Path model_;
  std::optional<int> features_;
  bool json_ = false;

 public:
  Usage usage() override {
    return {
        "score", "Measure levels against a corpus, and say why any fail",
        "tilewright sample cave/lstm --raw --count 3000 | tilewright score --game cave -",
        input_.options({gameOption(game_),
                        referenceOption(corpus_),
                        {"--model", &model_,
                         "The model that made the levels, so that no other corpus than its own is used"},
                        {"--features", &features_, "The count that was asked for, if the levels do not say",
                         false, Range{0, kMaxColumns}},
                        jsonOption(json_)})};
  }

  void run() override {
    const GameFolder folder(game_);
    std::vector<Origin> origins;
    std::vector<Sample> samples = input_.load(folder.game, &origins);
    askForFeatures(samples);
    const Scores scores = measure(folder, samples);
    const auto nameLevel = [&](std::int64_t index) {
      return text("level ", index, remarkOn(origins[index], index));
    };
    print(json_ ? toJson(scores).dump(2) + "\n" : report(scores, nameLevel));
  }

 private:
  void askForFeatures(std::span<Sample> samples) const {
    std::int64_t unasked = 0;
    std::int64_t otherwise = 0;
    for (Sample& sample : samples) {
      if (!sample.asked) sample.asked = features_;
      unasked += sample.asked ? 0 : 1;
      otherwise += features_ && sample.asked != features_ ? 1 : 0;
    }
    if (unasked > 0)
      tell(text("No feature count was asked of ", counted(unasked, "level"), ", so any count is correct."));
    if (otherwise > 0)
      tell(text("--features does not apply to ", counted(otherwise, "level"),
                " that had been asked for another count."));
  }

  /// What `sample` noted of the corpus of the model that made the levels.
  static std::optional<Card> notedCard(const Game& game, std::span<const Sample> samples) {
    const auto noted =
        std::ranges::find_if(samples, [](const Sample& sample) { return !sample.corpusNote.empty(); });
    if (noted == samples.end()) return std::nullopt;
    for (const Sample& sample : samples) {
      if (!sample.corpusNote.empty() && sample.corpusNote != noted->corpusNote)
        refuse(
            "the levels come from models of different corpora; score each alone, or name one with --corpus");
    }
    return parseCorpusNote(game, noted->corpusNote,
                           text("the corpus note of level ", noted - samples.begin()));
  }

  /// The card of the model that made the levels, if that is known.
  std::optional<Card> cardOf(const Game& game, std::span<const Sample> samples) const {
    if (model_.empty()) return corpus_.empty() ? notedCard(game, samples) : std::nullopt;
    const ModelFile file(model_);
    if (file.model.card.can().playing) refuse(file.name, ": plays levels, and does not make them");
    if (!file.model.game.playsLike(game))
      refuse(file.name, ": is a model of another game than this ", game.title);
    return file.model.card;
  }

  Scores measure(const GameFolder& folder, std::span<const Sample> samples) const {
    const std::optional<Card> card = cardOf(folder.game, samples);
    std::optional<Reference> corpus;
    if (!corpus_.empty() || folder.hasCorpus())
      corpus.emplace(folder.game, folder.playableCorpus(corpus_), folder.recipe.windows);
    if (card && corpus && contentHash(toText(corpus->levels())) != card->corpusHash) {
      if (!corpus_.empty())
        refuse(corpus_.string(), ": is not the corpus that ", nameOf(model_), " learned from");
      corpus.reset();
    }
    if (corpus_.empty()) {
      tell(corpus ? text("Measured against ", folder.game.title, "'s own corpus; --corpus names another.")
           : !card
               ? text(folder.game.title,
                      " comes with no corpus, so the figures that need one are left out; --corpus names one.")
               : "The model learned from another corpus than the game's own, so the figures that need it "
                 "are left out; --corpus names it.");
    }

    Scorer scorer = corpus ? Scorer(*corpus) : Scorer(folder.game, card ? card->pairs : anyPairs());
    Progress progress("scoring", std::ssize(samples));
    for (const Sample& sample : samples) {
      scorer.add(sample);
      progress.advance();
    }
    return scorer.scores();
  }
};

}  // namespace

std::shared_ptr<Command> scoreCommand() { return std::make_shared<Score>(); }

}  // namespace tw
