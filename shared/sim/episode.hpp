// One attempt at a level, as an agent lives it: a decision every few ticks, and a reward for each.
#pragma once

#include "shared/sim/run_search.hpp"

namespace tw {

/// Right, stay or left, each without and with a jump.
constexpr int kActions = 6;
constexpr int kTicksPerDecision = 5;
constexpr int kTimeLimit = 30 * kTicksPerSecond;
constexpr int kRunAndJump = 1;

constexpr Controls controlsOf(int action) {
  return {.across = 1 - action / 2, .jump = action % 2 == 1, .bounce = true};
}
/// A search that has an agent's choices and no others.
constexpr SearchStyle kAgentStyle{.ticksPerChoice = kTicksPerDecision, .bounce = true};

/// A generated level as it is played, however broken. Of several starts the leftmost counts. With none,
/// the player stands on the highest ground in the start's first column.
Level withOneStart(const Game& game, Level level);

class Episode {
 public:
  /// Any flag wins. With none, progress is towards the right edge, and the episode runs out of time.
  Episode(const Game& game, const Level& level);

  const Simulation& simulation() const { return simulation_; }
  const Player& player() const { return player_; }
  bool over() const { return player_.fate != Fate::kPlaying || player_.ticks >= kTimeLimit; }
  /// The ticks that it took to reach the flag; 0 if it has not been reached.
  int finishTicks() const { return player_.fate == Fate::kWon ? player_.ticks : 0; }
  /// Returns the reward.
  float act(int action);

 private:
  Simulation simulation_;
  Player player_;
  int target_;  // an x
};

/// The player at the start and after each tick of these actions.
std::vector<Player> replay(const Game& game, const Level& level, std::span<const int> actions);
std::string stateHash(std::span<const Player> states);

}  // namespace tw
