#include <nlohmann/json.hpp>

#include "native/cli/everyday/commands.hpp"
#include "native/cli/level_input.hpp"
#include "native/onnx/runtime.hpp"
#include "shared/study/result_tables.hpp"

namespace tw {
namespace {

class Agent : public Command {
  Path agent_;
  LevelInput input_;
  std::uint32_t seed_ = kTestSeed;
  bool json_ = false;

 public:
  Usage usage() override {
    return {"agent", "Let a trained agent play levels, and time it against an approximate A* search",
            "tilewright agent hills/agent-mix-1 levels.lvl",
            input_.options(
                {{"agent", &agent_, "An agent's ONNX file", true},
                 seedOption(seed_),
                 {"--json", &json_, "Print JSON, with each run's actions and the hash of its states"}})};
  }

  void run() override {
    const Generator agent{ModelFile(agent_)};
    const Game& game = agent.model().game;
    const std::vector<Level> levels = levelsOf(input_.load(game));
    const std::vector<Recording> recordings = agent.play(levels, seed_);
    std::vector<int> ticks;
    std::vector<int> searched;
    Json episodes = Json::array();
    const auto seconds = [](int time) {
      return time == 0 ? "not finished" : fixed(1.0 * time / kTicksPerSecond, 2) + " s";
    };
    for (std::size_t i = 0; i < levels.size(); ++i) {
      ticks.push_back(recordings[i].finishTicks);
      searched.push_back(fastestRun(game, levels[i]).finishTicks);
      if (json_) {
        episodes.push_back({{"finishTicks", ticks[i]},
                            {"searchTicks", searched[i]},
                            {"actions", join(recordings[i].actions, "")},
                            {"stateHash", stateHash(replay(game, levels[i], recordings[i].actions))}});
      } else {
        print(text("level ", i, ": ", seconds(ticks[i]), "; by search, ", seconds(searched[i]), '\n'));
      }
    }
    const EvalStats own = evalStatsOf(ticks);
    print(json_ ? episodes.dump() + "\n"
                : text("Finished ", describe(own.finished), ". Mean ", fixed(own.meanSeconds, 2),
                       " s, against ", fixed(evalStatsOf(searched).meanSeconds, 2),
                       " s by an approximate search, which an agent can beat; a level not finished counts as "
                       "30 s.\n"));
  }
};

}  // namespace

std::shared_ptr<Command> agentCommand() { return std::make_shared<Agent>(); }

}  // namespace tw
