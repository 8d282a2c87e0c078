#include <algorithm>
#include <charconv>
#include <ranges>

#include "native/cli/everyday/commands.hpp"
#include "native/cli/everyday/orders.hpp"
#include "native/io/progress.hpp"
#include "shared/import/requests.hpp"
#include "shared/judge/targets.hpp"
#include "shared/model/canvas.hpp"
#include "shared/score/variety.hpp"

namespace tw {
namespace {

/// `score` measures against a game's own corpus unless it is told of another.
std::string noteFor(const ModelFile& file) {
  const Path shipped = assetsFolder() / "models" / file.model.game.name / (file.model.card.id() + ".onnx");
  const bool builtIn = std::filesystem::exists(shipped) && readFile(shipped, kMaxModelBytes) == file.bytes;
  return builtIn || file.model.card.corpusHash.empty() ? "" : corpusLine(file.model);
}

class SampleLevels : public Command {
  Path model_;
  std::string game_;
  int count_ = 1;
  Request request_{.seed = 1};
  std::optional<int> width_;
  std::optional<int> height_;
  Path keep_;
  Path continue_;
  bool varied_ = false;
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
         {"--ask", &ask_, "Targets for the game's measures, each NAME=VALUE or NAME=LOW..HIGH, or `random`"},
         {"--asks", &asks_, "A CSV file with a heading of measures' names, then one request a row"},
         {"--curve", &request_.curve,
          "The values that a measure passes through along a level, as in difficulty=0.1,0.8"},
         {"--varied", &varied_, "No two levels are alike, in their tiles or in their solutions"},
         {"--temperature", &request_.temperature, "From 0 to 3; lower is tamer, higher is wilder"},
         {"--width", &width_, "Columns", false, Range{4, kMaxRequestColumns}},
         {"--height", &height_, "Rows, in a game that can lead upwards", false, Range{4, kMaxRows}},
         {"--continue", &continue_, "A level to go on from, up to --width or --height"},
         {"--keep", &keep_, "A level whose tiles stay, with * where the model is to fill in"},
         {"--redraw", &redraw_, "Columns of the kept level to sample again, counted from 0, as in 8-15,20"},
         {"--raw", &request_.raw, "Print every sample, usable or not"}}};
  }

  void run() override {
    ModelFile file(model_);
    std::string note = noteFor(file);
    const Generator generator(std::move(file));
    const Game& game = generator.model().game;
    if (!game_.empty() && !GameFolder(game_).game.playsLike(game)) {
      refuse(nameOf(model_), ": is a model for another game: its '", game.name,
             "' has other tiles, moves or size than ", game_);
    }
    request_.columns = width_.value_or(0);
    request_.rows = height_.value_or(0);
    if (!keep_.empty() && !continue_.empty()) refuse("give one of --keep and --continue");
    if (!keep_.empty()) request_.keep = readKept(game);
    if (!continue_.empty()) request_.keep = readContinued(game);
    if (!redraw_.empty() && keep_.empty()) refuse("--redraw needs a level, given with --keep");
    const std::vector<Order> all = orders(game);
    if (varied_) checkVaried(all);
    checkRequest(generator.model(), request_);

    LevelJoiner joiner;
    std::int64_t printed = 0;
    const Effort effort = fillOrders(generator, request_, all, varied_, [&](const Sample& sample) {
      print(joiner.add(sample, std::exchange(note, {})));
      ++printed;
    });
    print(joiner.finish());
    if (request_.raw) return;
    tell(text(counted(printed, "usable level"), " from ", counted(effort.samples, "sample"),
              effort.judgeCalls > effort.samples ? " and " + counted(effort.judgeCalls, "judge call") : ""));
    if (effort.alike > 0)
      tell(text("For ", grouped(effort.alike),
                " of them no sample was unlike all before it, so the least alike was taken."));
  }

 private:
  void checkVaried(std::span<const Order> all) const {
    if (request_.raw) refuse("--varied chooses among the samples, and --raw prints them all; give one");
    if (std::ssize(all) * count_ > VariedSet::kMostLevels)
      refuse("--varied compares each level with all before it, so it takes at most ",
             grouped(VariedSet::kMostLevels));
  }

  /// What is given as an option holds for every row of the file.
  std::vector<Order> orders(const Game& game) const {
    const bool random = ask_.size() == 1 && lowerCase(ask_.front()) == kRandomRequests;
    if (random && (!asks_.empty() || request_.features))
      refuse("--ask random gives every target, so it goes with neither --asks nor --features");
    if (random) return {{text(kRandomRequests), count_}};
    const Targets common = parseTargets(game, ask_, "--ask");
    std::vector<Order> all;
    const auto add = [&](Targets targets, const std::string& place) {
      for (const Limit& target : common) {
        if (targetFor(targets, target.measure) != nullptr)
          refuse(place, ": ", game.measures[target.measure].name, " is also given with --ask");
        targets.push_back(target);
      }
      if (request_.features && targetFor(targets, game.featureIndex) != nullptr)
        refuse(place, ": ", game.feature().name, " is also given with --features");
      all.push_back({toText(game, targets), count_, place});
    };
    if (asks_.empty()) {
      add({}, ask_.empty() ? "" : "--ask");
      return all;
    }
    for (RequestRow& row : readRequests(game, readFile(asks_, kMaxDocumentBytes), nameOf(asks_)))
      add(std::move(row.targets), text(nameOf(asks_), ':', row.line));
    return all;
  }

  static Level readOne(const Path& file, const Alphabet& alphabet, std::string_view option) {
    std::vector<Level> levels = loadLevels({file}, alphabet);
    if (levels.size() > 1)
      refuse(nameOf(file), ": holds ", levels.size(), " levels, but ", option, " takes one");
    return std::move(levels.front());
  }

  /// Unless a size is given, it grows by the game's own: upwards in a climb, and otherwise to the right.
  Level readContinued(const Game& game) const {
    const Level level = readOne(continue_, game.alphabet(), "--continue");
    const bool upwards = !width_ && (height_ || level.rows > game.rows || growsUpwards(game));
    try {
      return continued(game, level, height_.value_or(level.rows + (upwards ? game.rows : 0)),
                       width_.value_or(level.columns + (upwards ? 0 : game.columns)))
          .partial;
    } catch (const InputError& error) {
      refuse(nameOf(continue_), ": ", error.what());
    }
  }

  Level readKept(const Game& game) const {
    Level kept = readOne(keep_, game.partialAlphabet(), "--keep");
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
