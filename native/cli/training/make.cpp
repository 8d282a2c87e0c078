#include <algorithm>
#include <nlohmann/json.hpp>

#include "native/cli/level_input.hpp"
#include "native/cli/training/commands.hpp"
#include "native/io/parallel.hpp"
#include "native/site/site.hpp"
#include "native/train/training.hpp"
#include "shared/base/bytes.hpp"
#include "shared/import/marks.hpp"
#include "shared/model/onnx_metadata.hpp"

namespace tw {
namespace {

namespace fs = std::filesystem;

class Make : public Command {
  Path folder_;
  LevelInput input_;
  int perClass_ = 2000;
  int steps_ = 3000;
  std::uint32_t seed_ = 1;
  bool json_ = false;

 public:
  Usage usage() override {
    Usage usage = makeHeading();
    usage.example =
        "tilewright make my-game\n"
        "tilewright make my-game --levels mario-*.txt --legend smb.json --place-marks";
    usage.options = input_.options(
        {{"folder", &folder_, "A game's folder, as `new` writes it", true},
         {"--per-class", &perClass_, "Corpus levels for each feature count", false, Range{2, 100000}},
         {"--steps", &steps_, "Training steps", false, Range{1, 1000000000}},
         seedOption(seed_),
         jsonOption(json_)},
        "--levels");
    return usage;
  }

  void run() override {
    if (!fs::exists(folder_ / "game.json")) {
      refuse(folder_.string(), ": has no game.json; `tilewright new` writes a folder that has");
    }
    const GameFolder folder(folder_ / "");
    const Path site = folder_ / "site";
    const Path model = folder_ / "lstm.onnx";
    checkPublishable(folder);
    ownSite();
    checkSiteTarget(site);
    claimState(model);
    checkWritable(folder_ / "corpus.lvl.gz");

    const Corpus corpus = input_.files.empty() ? fromExample(folder) : fromLevels(folder.game);
    const std::string levels = toText(levelsOf(corpus, true));
    if (levels.size() > kMaxModelBytes) refuse("the corpus passes the limit of 64 MB; lower --per-class");
    const Card card{.recipe = "own", .corpusHash = corpusHash(corpus), .seed = seed_, .steps = steps_};
    // Named after its run, so that a checkpoint from before an edit is passed over.
    const std::string run = contentHash(text(folder.document, card.corpusHash, ' ', seed_, ' ', steps_));
    const Path checkpoint = folder_ / text("lstm.", run, ".checkpoint");
    claimState(checkpoint);
    std::string onnx = finishedModel(model, folder, card);
    tell(onnx.empty() ? text("2/3 Training an LSTM for ", counted(steps_, "step"))
                      : text("2/3 ", model.string(), " is up to date"));
    if (onnx.empty()) {
      Progress progress(folder.game.name + " lstm", steps_);
      onnx = train(folder, corpus, card, {checkpoint}, progress).onnx;
    }
    writeFiles({{model, onnx}, {folder_ / "corpus.lvl.gz", gzip(levels)}});
    fs::remove(checkpoint);

    tell("3/3 Writing the site");
    std::vector<Addition> additions = additionsOf(folder);
    additions.push_back({model.filename(), onnx});
    writeSite(site, additions);
    tell("The model's raw samples score:");
    const Scores scores = readModel(onnx, model.string()).card.scores.value_or(Scores());
    print(json_ ? toJson(scores).dump(2) + "\n" : toAlignedText(describe(scores)));
    flushOutput();
    tell(text("Wrote ", site.string(), ". To see it, run `tilewright serve` on ", folder_.string(), '.'));
  }

 private:
  /// The bytes of a model that this very run has made before; empty if there is none.
  static std::string finishedModel(const Path& file, const GameFolder& folder, const Card& wanted) {
    if (!fs::exists(file)) return {};
    ModelFile found(file);
    const auto run = [](const Card& card) {
      return std::tie(card.family, card.recipe, card.corpusHash, card.seed, card.steps);
    };
    const bool sameGame = readOnnxMetadata(found.bytes, found.name).at(kGameKey) == folder.document;
    return sameGame && run(found.model.card) == run(wanted) ? std::move(found.bytes) : "";
  }

  Corpus fromExample(const GameFolder& folder) const {
    LevelInput example = input_;
    example.files = {folder.example()};
    return fromPatterns(folder.game, levelsOf(example.load(folder.game)), folder.example().string());
  }

  Corpus fromLevels(const Game& game) const {
    const std::vector<Level> levels = loadLevels(input_.files, input_.alphabet(game));
    const auto lacking =
        std::ranges::count_if(levels, [&](const Level& level) { return lacksMarks(game, level); });
    if (lacking > 0 && !input_.placeMarks) {
      refuse(grouped(lacking), " of ", counted(std::ssize(levels), "level"), " have no start (",
             game.start.symbol, ") or no goal (", game.goal.symbol,
             "); draw them in, or have --place-marks place them");
    }
    const std::vector<Level> segments = playableSegments(game, levels);
    if (segments.empty()) refuse("no part of these levels is playable with the moves of ", game.title);
    tell(text(counted(std::ssize(levels), "level"), " gave ",
              counted(std::ssize(segments), "playable segment"),
              "; each one cut from a longer level got a start and a goal of its own."));

    Corpus corpus;
    for (const int features : game.classes) {
      CorpusPart& part = corpus.emplace_back(CorpusClass{true, features});
      std::ranges::copy_if(segments, std::back_inserter(part.levels), [&](const Level& segment) {
        return segment.size() == game.rows * game.columns && game.countFeatures(segment) == features;
      });
      // A network learns a handful of levels by heart, so their patterns have to make more.
      if (std::ssize(part.levels) < perClass_) return fromPatterns(game, segments, "the segments");
      part.levels.resize(perClass_);
    }
    tell("1/3 There are enough of them to be the corpus as they are");
    return corpus;
  }

  /// Playable levels only: the LSTM finds its own negatives.
  Corpus fromPatterns(const Game& game, std::span<const Level> examples, const std::string& source) const {
    const CorpusMaker maker(game, examples, source);
    Corpus corpus;
    for (const int features : game.classes) corpus.push_back({{true, features}});
    const std::int64_t total = perClass_ * std::ssize(corpus);
    tell(text("1/3 Making ", counted(total, "level"), " from the patterns of ", source));
    Progress progress(game.name + " corpus", total);
    inParallel(static_cast<int>(corpus.size()), [&](int i) {
      corpus[i].levels = maker.make(corpus[i].kind, perClass_, seed_, nullptr, [&] { progress.advance(); });
    });
    return corpus;
  }
};

}  // namespace

std::shared_ptr<Command> makeCommand() { return std::make_shared<Make>(); }

}  // namespace tw
