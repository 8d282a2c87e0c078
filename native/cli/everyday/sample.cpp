#include <algorithm>
#include <charconv>
#include <ranges>

#include "native/cli/everyday/commands.hpp"
#include "native/cli/everyday/level_source.hpp"
#include "native/io/progress.hpp"
#include "shared/import/requests.hpp"
#include "shared/judge/targets.hpp"

namespace tw {
namespace {

class SampleLevels : public Command {
  Path model_;
  std::string game_;
  int count_ = 1;
  Request request_{.seed = 1};
  std::optional<int> width_;
  Path keep_;
  std::string redraw_;
  std::vector<std::string> ask_;
  Path asks_;

 public:
  Usage usage() override {
    return {
        "sample",
        "Sample usable levels from a model, or search for them",
        "tilewright sample mario/lstm --count 10 --seed 7 --features 2",
        {{"model", &model_, "An ONNX file, a built-in model such as mario/lstm, or GAME/search", true},
         {"--game", &game_, "Refuse a model that was not trained for this game, as it is now"},
         {"--count", &count_, "How many levels, for each request", false, Range{1, 1000000000}},
         seedOption(request_.seed),
         {"--features", &request_.features, "The feature count to ask for, instead of each class in turn"},
         {"--ask", &ask_, "Targets for the game's measures, each NAME=VALUE or NAME=LOW..HIGH"},
         {"--asks", &asks_, "A CSV file with a heading of measures' names, then one request a row"},
         {"--temperature", &request_.temperature, "From 0 to 3; lower is tamer, higher is wilder"},
         {"--width", &width_, "Columns (LSTM only)", false, Range{4, kMaxRequestColumns}},
         {"--keep", &keep_, "A level whose tiles stay, with * where the model is to fill in (LSTM only)"},
         {"--redraw", &redraw_, "Columns of the kept level to sample again, counted from 0, as in 8-15,20"},
         {"--raw", &request_.raw, "Print every sample, usable or not"}}};
  }

  void run() override {
    std::unique_ptr<LevelSource> source = searchSource(model_);
    if (!source) source = modelSource(model_);
    const Game& game = source->game();
    if (!game_.empty() && !GameFolder(game_).game.playsLike(game)) {
      refuse(nameOf(model_), ": is a model for another game: its '", game.name,
             "' has other tiles, moves or size than ", game_);
    }
    request_.columns = width_.value_or(0);
    if (!keep_.empty()) request_.keep = readKept(game);
    if (!redraw_.empty() && keep_.empty()) refuse("--redraw needs a level, given with --keep");

    LevelJoiner joiner;
    std::int64_t printed = 0;
    const std::string effort =
        source->fill(request_, orders(game), [&](const Sample& sample, std::string_view metaLines) {
          print(joiner.add(sample, metaLines));
          ++printed;
        });
    print(joiner.finish());
    if (!request_.raw) tell(text(counted(printed, "usable level"), " from ", effort));
  }

 private:
  /// What is given as an option holds for every row of the file.
  std::vector<Order> orders(const Game& game) const {
    const Targets common = parseTargets(game, ask_, "--ask");
    std::vector<Order> all;
    if (asks_.empty()) {
      all.push_back({common, count_, ask_.empty() ? "--features" : "--ask"});
    } else {
      for (RequestRow& row : readRequests(game, readFile(asks_, kMaxDocumentBytes), nameOf(asks_))) {
        Order& order = all.emplace_back(std::move(row.targets), count_, text(nameOf(asks_), ':', row.line));
        for (const Limit& target : common) {
          if (targetFor(order.targets, target.measure) != nullptr)
            refuse(order.place, ": ", game.measures[target.measure].name, " is also given with --ask");
          order.targets.push_back(target);
        }
      }
    }
    for (const Order& order : all) {
      if (request_.features && targetFor(order.targets, game.featureIndex) != nullptr)
        refuse(order.place, ": ", game.feature().name, " is also given with --features");
    }
    return all;
  }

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
