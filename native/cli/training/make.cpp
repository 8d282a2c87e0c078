#include <nlohmann/json.hpp>

#include "native/cli/training/commands.hpp"
#include "native/cli/training/make_corpus.hpp"
#include "native/io/replacing.hpp"
#include "native/site/site.hpp"
#include "native/train/training.hpp"
#include "shared/base/bytes.hpp"
#include "shared/model/onnx_metadata.hpp"
#include "shared/training/planner_training.hpp"

namespace tw {
namespace {

namespace fs = std::filesystem;

/// The bytes of a model that this very run has made before; empty if there is none.
std::string finishedModel(const GameFolder& folder, const Card& wanted) {
  std::optional<ModelFile> found = modelOf(folder);
  if (!found) return {};
  const auto run = [](const Card& card) {
    return std::tie(card.family, card.recipe, card.corpusHash, card.seed, card.steps);
  };
  const bool sameGame = readOnnxMetadata(found->bytes, found->name).at(kGameKey) == folder.document;
  return sameGame && run(found->model.card) == run(wanted) ? std::move(found->bytes) : "";
}

double patternKlBetween(const Game& game, std::span<const Level> reference, std::span<const Level> levels) {
  std::array<PatternCounts, 2> counts;
  for (const Level& level : reference) counts[0].add(game, level);
  for (const Level& level : levels) counts[1].add(game, level);
  return counts[0].divergenceOf(counts[1]);
}

class Make : public Command {
  Path folder_;
  LevelInput input_;
  bool example_ = false;
  bool synthetic_ = false;
  std::optional<int> perClass_;
  std::optional<int> steps_;
  std::optional<std::uint32_t> seed_;
  bool json_ = false;

 public:
  Usage usage() override {
    const MakeSettings usual;
    const auto atFirst = [](auto value) { return text("; as last time, or ", value); };
    Usage usage = makeHeading();
    usage.example =
        "tilewright make my-game\n"
        "tilewright make my-game --levels mario-*.txt --legend smb.json --place-marks";
    usage.options = input_.options(
        {{"folder", &folder_, "A game's folder, as `new` writes it", true},
         {"--per-class", &perClass_,
          "The most corpus levels for each feature count" + atFirst(usual.perClass), false, kPerClassRange},
         {"--steps", &steps_, "Training steps" + atFirst(usual.steps), false, kStepsRange},
         {"--seed", &seed_, "The same seed gives the same result" + atFirst(usual.seed)},
         jsonOption(json_),
         {"--example", &example_, "Learn from example.lvl again, and forget the last --levels"},
         {"--synthetic", &synthetic_, "Add levels that are made in the look of the --levels"}},
        "--levels");
    return usage;
  }

  void run() override {
    if (!fs::exists(folder_ / "game.json")) {
      refuse(folder_.string(), ": has no game.json; `tilewright new` writes a folder that has");
    }
    const GameFolder folder(folder_ / "");
    const Path site = folder_ / "site";
    const Path model = modelFileOf(folder);
    const Path corpusFile = folder_ / "corpus.lvl.gz";
    folder.needRecipe();
    checkPublishable(folder);
    ownSite();
    checkSiteTarget(site);
    checkReplaceable(site);
    checkWritable(corpusFile);
    claimState(model);
    claimState(settingsFileOf(folder));

    const MakeSettings settings = settingsFor(folder);
    const auto [corpus, contents, heldOut] = makeCorpusFor(folder, settings);
    const std::string levels = toText(levelsOf(corpus, true));
    if (levels.size() > kMaxModelBytes) refuse("the corpus passes the limit of 64 MB; lower --per-class");
    // Before training, so that a plain `make` resumes this run.
    settings.save(folder);

    // A planner calls its network for each tile, which in a tall level is thousands of times.
    const bool inColumns = folder.recipe.lstm.tall && !folder.recipe.classes.empty();
    const Card card{.family = inColumns ? Family::kLstm : Family::kPlanner,
                    .recipe = usualNegatives(folder.game),
                    .corpusHash = corpusHash(corpus),
                    .seed = settings.seed,
                    .steps = settings.steps};
    // Named after its run, so that a checkpoint from before an edit is passed over.
    const std::string run =
        contentHash(text(folder.document, card.corpusHash, ' ', card.seed, ' ', card.steps));
    const Path checkpoint = folder_ / text("lstm.", run, ".checkpoint");
    std::string onnx = finishedModel(folder, card);
    tell(onnx.empty() ? text("2/3 Training ", inColumns ? "an LSTM" : "a planner", " for ",
                             counted(card.steps, "step"), " on ", contents)
                      : text("2/3 ", model.string(), " is up to date"));
    if (onnx.empty()) {
      Progress progress(folder.game.name + " lstm", card.steps, "scoring its samples");
      onnx = train(folder, corpus, card, {.checkpoint = checkpoint, .heldOut = heldOut}, progress).onnx;
    }
    writeKeepingOld(folder_, {{model, onnx}, {corpusFile, gzip(levels)}});
    fs::remove(checkpoint);

    tell("3/3 Writing the site");
    std::vector<Addition> additions = additionsOf(folder);
    additions.push_back({model.filename(), onnx});
    writeSite(site, additions);
    tell(heldOut.empty() ? text("Against its corpus, ", contents, ", the model's raw samples score:")
                         : text("Against the ", counted(std::ssize(heldOut), "level"),
                                " held out, the model's raw samples score:"));
    const Model made = readModel(onnx, model.string());
    print(json_ ? toJson(made.card.scores.value_or(Scores())).dump(2) + "\n" : report(made));
    flushOutput();
    if (!heldOut.empty()) {
      tell(text("For comparison, the levels that it learned from have a pattern KL of ",
                fixed(patternKlBetween(folder.game, heldOut, levelsOf(corpus, true)), 3),
                " to those held out."));
    }
    tell(text("Wrote ", site.string(), ". To see it, run `tilewright serve` on ", folder_.string(), '.'));
  }

 private:
  /// The remembered ones, changed by the options.
  MakeSettings settingsFor(const GameFolder& folder) const {
    if (example_ && !input_.files.empty()) refuse("give one of --example and --levels");
    MakeSettings settings = MakeSettings::of(folder);
    LevelInput& input = settings.input;
    // A legend and consent to place marks belong to the levels that they were given with.
    if (example_ || !input_.files.empty()) input = input_;
    settings.synthetic = synthetic_ || (settings.synthetic && !example_ && input_.files.empty());
    if (synthetic_ && input.files.empty())
      refuse("--synthetic adds to --levels; without them, the whole corpus is made");
    if (!input_.legend.empty()) input.legend = input_.legend;
    input.placeMarks |= input_.placeMarks;
    if (input_.files.empty()) checkStillThere(folder, input.files);
    settings.perClass = perClass_.value_or(settings.perClass);
    settings.steps = steps_.value_or(settings.steps);
    settings.seed = seed_.value_or(settings.seed);
    tell(text("Settings (kept in ", settingsFileOf(folder).string(), "): ", settings.describe()));
    return settings;
  }

  static void checkStillThere(const GameFolder& folder, std::span<const Path> remembered) {
    for (const Path& file : remembered) {
      if (file != "-" && fs::exists(file)) continue;
      refuse(settingsFileOf(folder).string(), ": the last levels came from ", nameOf(file),
             ", which cannot be read again; give --levels, or --example to learn from example.lvl");
    }
  }
};

}  // namespace

std::shared_ptr<Command> makeCommand() { return std::make_shared<Make>(); }

}  // namespace tw
