#include <algorithm>

#include "native/cli/everyday/commands.hpp"
#include "native/cli/level_input.hpp"
#include "native/io/library.hpp"
#include "shared/base/json.hpp"
#include "shared/base/table.hpp"

namespace tw {
namespace {

class Check : public Command {
  std::string game_;
  LevelInput input_;
  bool csv_ = false;
  bool json_ = false;
  bool path_ = false;

 public:
  Usage usage() override {
    return {"check", "Say whether each level is playable, and if not, why",
            "tilewright check --game mario levels.lvl --csv",
            input_.options({gameOption(game_),
                            {"--csv", &csv_, "Print index,playable,path_cost,features,reason,file"},
                            jsonOption(json_),
                            {"--path", &path_, "Print each level with its cheapest path as a META line"}})};
  }

  void run() override {
    if (std::ranges::count(std::array{csv_, json_, path_}, true) > 1)
      refuse("give one of --csv, --json and --path");
    const Game game = GameFolder(game_).game;
    Judge judge(game);
    Rate playable;
    std::string file;  // as a CSV cell or a JSON string
    input_.forEach(game, [&](const Sample& sample, const Origin& origin) {
      if (origin.number == 0) file = csv_ ? csvCell(nameOf(origin.file)) : jsonString(nameOf(origin.file));
      const Verdict verdict = judge(sample.level);
      const std::string cost = verdict.playable() ? text(verdict.pathCost) : "";
      if (path_) {
        print(text(playable.count == 0 ? "" : ";\n", toText(sample.level),
                   verdict.playable() ? pathLine(judge.path()) : "", input_.sourceLine(origin)));
      } else if (csv_) {
        if (playable.count == 0) print("index,playable,path_cost,features,reason,file\n");
        print(text(playable.count, ',', verdict.playable() ? '1' : '0', ',', cost, ',', verdict.features, ',',
                   verdict.playable() ? "" : label(verdict.outcome), ',', file, '\n'));
      } else if (json_) {
        // Written as it goes, so that any number of levels fits in memory.
        print(text(playable.count == 0 ? "[\n" : ",\n", R"({"index": )", playable.count, R"(, "playable": )",
                   verdict.playable() ? "true" : "false", R"(, "pathCost": )", cost.empty() ? "null" : cost,
                   R"(, "features": )", verdict.features, R"(, "outcome": ")", label(verdict.outcome),
                   R"(", "file": )", file, '}'));
      } else {
        const bool unplayable = !verdict.playable() && verdict.outcome != Outcome::kUnknown;
        print(text("level ", playable.count, ": ", unplayable ? "unplayable, " : "", label(verdict.outcome),
                   verdict.playable() ? ", path cost " + cost : "", ", ",
                   counted(verdict.features, game.featureName), remarkOn(origin, playable.count), '\n'));
      }
      playable.add(verdict.playable());
    });
    if (json_) print("\n]\n");
    if (!csv_ && !json_ && !path_)
      print(text(grouped(playable.hits), " of ", grouped(playable.count), " playable\n"));
  }
};

}  // namespace

std::shared_ptr<Command> checkCommand() { return std::make_shared<Check>(); }

}  // namespace tw
