#include <algorithm>

#include "native/cli/training/commands.hpp"
#include "native/cli/training/options.hpp"
#include "native/train/training.hpp"
#include "shared/training/planner_training.hpp"

namespace tw {
namespace {

std::vector<std::string> trainedFamilies() {
  std::vector<std::string> names = familyNames();
  std::erase(names, nameOf(Family::kSearch));
  return names;
}

class Train : public Command {
  std::string game_;
  Path corpus_;
  std::string family_;
  std::string recipe_;
  std::string negatives_;
  std::optional<int> features_;
  std::optional<int> steps_;
  std::uint32_t seed_ = 1;
  float checkpointSeconds_ = 15;
  std::string device_ = "cpu";
  bool json_ = false;
  Path out_;

 public:
  Usage usage() override {
    Usage usage = trainHeading();
    usage.example = "tilewright train --game mario --model planner --out mine.onnx";
    usage.options = {
        gameOption(game_),
        {"--corpus", &corpus_, "A folder written by `tilewright corpus`; the game's own corpus unless given"},
        {"--model",
         &family_,
         "The kind of generator, or an agent to play the corpus",
         true,
         {},
         trainedFamilies()},
        {"--recipe",
         &recipe_,
         "The paper's settings or ours; tuned unless given",
         false,
         {},
         {"paper", "tuned"}},
        {"--features", &features_, "The one count that a GAN is to learn; any unless given"},
        {"--negatives",
         &negatives_,
         "A planner's or an LSTM's negatives; own unless given",
         false,
         {},
         {"own", "corpus", "none"}},
        {"--steps", &steps_, "Generator updates, or an agent's decisions", false, Range{1, 1000000000}},
        seedOption(seed_),
        {"--checkpoint-every", &checkpointSeconds_,
         "Seconds between saves to OUT.checkpoint, from which a rerun resumes"},
        deviceOption(device_),
        jsonOption(json_),
        outputOption(out_, "The ONNX file", {".onnx"})};
    return usage;
  }

  void run() override {
    const GameFolder folder(game_);
    const Card card = makeCard(folder);
    if (corpus_.empty() && needsUnplayableLevels(card))
      refuse("this ", card.id(),
             " learns from unplayable levels too; make them with `tilewright corpus`, and give --corpus");
    const Corpus corpus = corpus_.empty() ? corpusOf(folder.game, folder.recipe, folder.playableCorpus({}))
                                          : loadCorpus(folder, corpus_, needsUnplayableLevels(card));
    checkWritable(out_);
    const Path checkpoint = out_.string() + ".checkpoint";
    checkDevice(device_);
    const bool agent = card.family == Family::kAgent;
    Progress progress(text(folder.game.name, ' ', card.id()), updatesOf(card),
                      agent ? "" : "scoring its samples");
    const TrainingSetup setup{checkpoint, checkpointSeconds_, device_};
    const Trained trained =
        agent ? trainAgent(folder, std::array{LevelSource{1, levelsOf(corpus, true)}}, card, setup, progress)
              : train(folder, corpus, card, setup, progress);
    writeFile(out_, trained.onnx);
    std::filesystem::remove(checkpoint);
    tell(text("Wrote ", out_.string(), " (", trained.onnx.size() / 1000, " KB) after ",
              counted(card.steps, "step"), " and ", fixed(trained.coreSeconds, 0), " core-seconds.",
              agent ? "" : " Its raw samples score:"));
    if (json_) return print(cardText(readModel(trained.onnx, out_.string())) + "\n");
    if (!agent) print(report(readModel(trained.onnx, out_.string())));
  }

 private:
  Card makeCard(const Definition& definition) const {
    const std::vector<std::string> families = familyNames();
    Card card{.family = static_cast<Family>(std::ranges::find(families, family_) - families.begin()),
              .features = features_,
              .seed = seed_};
    const bool ourLstm =
        card.family == Family::kPlanner || (card.family == Family::kLstm && recipe_ != "paper");
    if (card.family == Family::kPlanner && recipe_ == "paper")
      refuse("--recipe paper is for the GANs and the LSTM; no paper has a planner");
    if (!negatives_.empty() && !ourLstm)
      refuse("--negatives is for the planner and our LSTM; a GAN's follow from --model and --features");
    if (features_ && !card.isGan())
      refuse("--features is for GANs; one LSTM learns every count, and `sample --features` chooses");
    if (card.family == Family::kAgent) {
      if (!recipe_.empty()) refuse("--recipe is for generators; all agents have the same settings");
      card.recipe = "corpus";
    } else if (ourLstm) {
      card.recipe = negatives_.empty() ? usualNegatives(definition.game) : negatives_;
    } else {
      card.recipe = recipe_.empty() ? "tuned" : recipe_;
    }
    card.steps = steps_.value_or(usualSteps(card));
    checkTrainable(definition, card);
    return card;
  }
};

}  // namespace

std::shared_ptr<Command> trainCommand() { return std::make_shared<Train>(); }

}  // namespace tw
