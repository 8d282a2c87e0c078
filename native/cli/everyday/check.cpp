#include "native/cli/everyday/commands.hpp"
#include "native/cli/level_input.hpp"
#include "native/io/library.hpp"
#include "native/io/progress.hpp"
#include "shared/base/json.hpp"
#include "shared/base/table.hpp"

namespace tw {
namespace {

std::string written(const Measure& measure, double value) {
  return measure.isWhole() ? text(static_cast<std::int64_t>(value)) : fixed(value, 5);
}

std::string csvHeading(const Game& game) {
  std::string line = "index,playable,path_cost,features,reason,file,explanation";
  for (const Measure& measure : game.measures) line += ',' + csvCell(measure.name);
  return line + '\n';
}

std::string csvRow(const Game& game, std::int64_t index, const Analysis& analysis, std::string_view file) {
  const Verdict& verdict = analysis.verdict;
  std::string line =
      text(index, ',', verdict.playable() ? text("1,", verdict.pathCost) : "0,", ',', verdict.features, ',',
           verdict.playable() ? "" : label(verdict.outcome), ',', file, ',', csvCell(analysis.reason));
  for (std::size_t i = 0; i < game.measures.size(); ++i) {
    line += ',';
    if (const auto value = analysis.measures[i]) line += written(game.measures[i], *value);
  }
  return line + '\n';
}

/// Written as text, level by level, so that any number of levels fits in memory.
std::string jsonItem(const Game& game, std::int64_t index, const Analysis& analysis, std::string_view file) {
  const Verdict& verdict = analysis.verdict;
  std::string item = text(R"({"index": )", index, R"(, "playable": )", verdict.playable() ? "true" : "false",
                          R"(, "pathCost": )", verdict.playable() ? text(verdict.pathCost) : "null",
                          R"(, "features": )", verdict.features, R"(, "outcome": ")", label(verdict.outcome),
                          R"(", "file": )", file, R"(, "reason": )",
                          verdict.playable() ? "null" : jsonString(analysis.reason), R"(, "measures": {)");
  for (std::size_t i = 0; i < game.measures.size(); ++i) {
    const auto value = analysis.measures[i];
    item += text(i == 0 ? "\"" : ", \"", game.measures[i].name,
                 "\": ", value ? written(game.measures[i], *value) : "null");
  }
  if (!verdict.playable()) return item + R"(}, "solution": null})";
  item += R"(}, "solution": [)";
  const auto add = [&](Position at) {
    item += text(item.back() == '[' ? "[" : ", [", at.row, ", ", at.column, ']');
  };
  if (!analysis.solution.empty()) add(analysis.solution.front().tiles.front());
  for (const Move& move : analysis.solution) add(move.tiles.back());
  return item + "]}";
}

class Check : public Command {
  std::string game_;
  LevelInput input_;
  bool csv_ = false;
  bool json_ = false;
  bool path_ = false;
  int budget_ = kSearchBudget;

 public:
  Usage usage() override {
    return {"check", "Say whether each level is playable, and if not, why",
            "tilewright check --game mario levels.lvl --csv",
            input_.options(
                {gameOption(game_),
                 {"--csv", &csv_, "Print a row for each level, with the game's measures"},
                 {"--json", &json_, "Print JSON, with the measures and a solution"},
                 {"--path", &path_, "Print each level with its solution as a META line"},
                 {"--budget", &budget_, "The states that a search may hold before it answers \"unknown\"",
                  false, Range{1, 100 * kSearchBudget}}})};
  }

  void run() override {
    if (std::ranges::count(std::array{csv_, json_, path_}, true) > 1)
      refuse("give one of --csv, --json and --path");
    const Game game = GameFolder(game_).game;
    Judge judge(game, budget_);
    std::int64_t index = 0;
    std::map<Outcome, std::int64_t> outcomes;
    std::string file;  // as a CSV cell or a JSON string
    input_.forEach(game, [&](const Sample& sample, const Origin& origin) {
      const Level& level = sample.level;
      if (origin.number == 0) file = csv_ ? csvCell(nameOf(origin.file)) : jsonString(nameOf(origin.file));
      if (csv_) {
        print((index == 0 ? csvHeading(game) : "") + csvRow(game, index, judge.analyse(level), file));
      } else if (json_) {
        print((index == 0 ? "[\n" : ",\n") + jsonItem(game, index, judge.analyse(level), file));
      } else if (const Verdict verdict = judge(level); path_) {
        print(text(index == 0 ? "" : ";\n", toText(level),
                   verdict.playable() ? pathLine(judge.solution()) : "", input_.sourceLine(origin)));
      } else {
        const bool unplayable = !verdict.playable() && verdict.outcome != Outcome::kUnknown;
        print(text("level ", index, ": ", unplayable ? "unplayable, " : "", label(verdict.outcome),
                   verdict.playable() ? text(", path cost ", verdict.pathCost) : "", ", ",
                   game.feature().describe(verdict.features), remarkOn(origin, index),
                   verdict.playable() ? "" : ": " + printable(judge.reason(level)), '\n'));
        ++outcomes[verdict.outcome];
      }
      ++index;
    });
    if (json_) print("\n]\n");
    if (outcomes.empty()) return;
    const std::int64_t unknown = outcomes[Outcome::kUnknown];
    print(text(
        grouped(outcomes[Outcome::kPlayable]), " of ", grouped(index), " playable",
        unknown == 0 ? "" : text(", and ", grouped(unknown), " unknown; a larger --budget may decide more"),
        '\n'));
    flushOutput();
    if (outcomes[Outcome::kBlocked] > 0 && !game.note.empty()) tell(printable(game.note));
  }
};

}  // namespace

std::shared_ptr<Command> checkCommand() { return std::make_shared<Check>(); }

}  // namespace tw
