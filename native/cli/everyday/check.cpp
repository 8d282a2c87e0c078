#include "native/cli/everyday/commands.hpp"
#include "native/io/library.hpp"

namespace tw {
namespace {

class Check : public Command {
  std::string game_;
  std::vector<Path> files_;
  bool csv_ = false;
  bool path_ = false;

 public:
  Usage usage() override {
    return {"check",
            "Say whether each level is playable, and if not, why",
            "tilewright check --game mario levels.lvl --csv",
            {gameOption(game_),
             levelFilesOption(files_),
             {"--csv", &csv_, "Print index,playable,path_cost,features,reason"},
             {"--path", &path_, "Print each level with its cheapest path as a META line"}}};
  }

  void run() override {
    if (csv_ && path_) refuse("--csv and --path cannot be combined");
    const Game game = GameFolder(game_).game;
    Judge judge(game);
    Rate playable;
    forEachSample(files_, game.alphabet(), [&](const Sample& sample) {
      const Verdict verdict = judge(sample.level);
      const std::string cost = verdict.playable() ? text(verdict.pathCost) : "";
      if (path_) {
        print(text(playable.count == 0 ? "" : ";\n", toText(sample.level),
                   verdict.playable() ? pathLine(judge.path()) : ""));
      } else if (csv_) {
        if (playable.count == 0) print("index,playable,path_cost,features,reason\n");
        print(text(playable.count, ',', verdict.playable() ? '1' : '0', ',', cost, ',', verdict.features, ',',
                   verdict.playable() ? "" : label(verdict.outcome), '\n'));
      } else {
        print(text("level ", playable.count, ": ",
                   verdict.playable() ? "playable, path cost " + cost : "unplayable, ",
                   verdict.playable() ? "" : label(verdict.outcome), ", ",
                   counted(verdict.features, game.featureName), '\n'));
      }
      playable.add(verdict.playable());
    });
    if (!csv_ && !path_) print(text(grouped(playable.hits), " of ", grouped(playable.count), " playable\n"));
  }
};

}  // namespace

std::shared_ptr<Command> checkCommand() { return std::make_shared<Check>(); }

}  // namespace tw
