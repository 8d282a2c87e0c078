#include <algorithm>
#include <charconv>
#include <ranges>
#include <utility>

#include "native/cli/everyday/commands.hpp"
#include "native/io/parallel.hpp"
#include "native/io/progress.hpp"
#include "native/onnx/runtime.hpp"

namespace tw {
namespace {

bool isBuiltIn(const ModelFile& file) {
  const Path shipped = assetsFolder() / "models" / file.model.game.name / (file.model.card.id() + ".onnx");
  return std::filesystem::exists(shipped) && readFile(shipped, kMaxModelBytes) == file.bytes;
}

class SampleLevels : public Command {
  Path model_;
  std::string game_;
  int count_ = 1;
  Request request_{.seed = 1};
  std::optional<int> width_;
  Path keep_;
  std::string redraw_;

 public:
  Usage usage() override {
    return {
        "sample",
        "Sample usable levels from a model",
        "tilewright sample mario/lstm --count 10 --seed 7 --features 2",
        {modelOption(model_),
         {"--game", &game_, "Refuse a model that was not trained for this game, as it is now"},
         {"--count", &count_, "How many levels", false, Range{1, 1000000000}},
         seedOption(request_.seed),
         {"--features", &request_.features, "The feature count to ask for, instead of each class in turn"},
         {"--temperature", &request_.temperature, "From 0 to 3; lower is tamer, higher is wilder"},
         {"--width", &width_, "Columns (LSTM only)", false, Range{4, kMaxRequestColumns}},
         {"--keep", &keep_, "A level whose tiles stay, with * where the model is to fill in (LSTM only)"},
         {"--redraw", &redraw_, "Columns of the kept level to sample again, counted from 0, as in 8-15,20"},
         {"--raw", &request_.raw, "Print every sample, usable or not"}}};
  }

  void run() override {
    ModelFile file(model_);
    // `score` measures against a game's own corpus unless it is told of another.
    std::string note = isBuiltIn(file) ? "" : corpusLine(file.model);
    const Generator generator(std::move(file));
    const Game& game = generator.model().game;
    if (!game_.empty() && !GameFolder(game_).game.playsLike(game)) {
      refuse(nameOf(model_), ": is a model for another game: its '", game.name,
             "' has other tiles, moves or size than ", game_);
    }
    request_.columns = width_.value_or(0);
    if (!keep_.empty()) request_.keep = readKept(game);
    if (!redraw_.empty() && keep_.empty()) refuse("--redraw needs a level, given with --keep");

    Assessor assess(game, generator.model().card.pairs);
    RejectionFilter rejection(game, request_);
    LevelJoiner joiner;
    std::int64_t sampled = 0;
    const std::int64_t most = static_cast<std::int64_t>(batchSize(game, request_)) * coreCount() * 4;
    for (int printed = 0; printed < count_;) {
      // Enough draws for the levels still owed at the rate so far, in bounded memory.
      const std::int64_t needed = (count_ - printed) * (sampled + 1) / (printed + 1);
      for (const Sample& sample :
           generator.generate(request_, sampled, static_cast<int>(std::min(needed, most)))) {
        ++sampled;
        if (!request_.raw && !rejection.keeps(assess(sample))) continue;
        print(joiner.add(sample, std::exchange(note, {})));
        if (++printed == count_) break;
      }
    }
    print(joiner.finish());
    if (!request_.raw) tell(text(counted(count_, "usable level"), " from ", counted(sampled, "sample")));
  }

 private:
  Level readKept(const Game& game) const {
    std::vector<Level> levels = loadLevels({keep_}, game.partialAlphabet());
    if (levels.size() > 1) refuse(nameOf(keep_), ": holds ", levels.size(), " levels, but --keep takes one");
    Level kept = std::move(levels.front());
    for (const auto [first, last] : columnsToRedraw(kept.columns)) {
      kept.fill({0, first}, {kept.rows - 1, last}, game.undecided);
    }
    if (kept.find(game.undecided).empty()) {
      refuse(nameOf(keep_), ": nothing is left to fill in; mark tiles with ", game.undecided,
             " or give --redraw");
    }
    return kept;
  }

  std::vector<Range> columnsToRedraw(int columns) const {
    std::vector<Range> ranges;
    const auto number = [&](std::string_view digits) {
      int value = -1;
      digits = trimmed(digits);
      if (std::from_chars(digits.begin(), digits.end(), value).ptr != digits.end() || value < 0 ||
          value >= columns) {
        refuse("--redraw: '", digits, "' is not a column from 0 to ", columns - 1);
      }
      return value;
    };
    for (const auto item : std::views::split(redraw_, ',')) {
      const std::string_view span(item.begin(), item.end());
      const auto dash = span.find('-');
      const int first = number(span.substr(0, dash));
      const int last = dash == std::string_view::npos ? first : number(span.substr(dash + 1));
      ranges.push_back({std::min(first, last), std::max(first, last)});
    }
    return ranges;
  }
};

}  // namespace

std::shared_ptr<Command> sampleCommand() { return std::make_shared<SampleLevels>(); }

}  // namespace tw
