#include "shared/sim/episode.hpp"

#include <algorithm>
#include <cstdlib>

#include "shared/base/bytes.hpp"

namespace tw {
namespace {

constexpr float kRewardPerTile = 0.02F;  // nearer to the flag; as much is lost for going back
constexpr float kCostPerDecision = 0.005F;
constexpr float kFlagReward = 1;
constexpr float kFallCost = 0.5F;  // or falling would be a cheap way to stop the clock

}  // namespace

Level withOneStart(const Game& game, Level level) {
  std::vector<Position> starts = level.find(game.start.symbol);
  if (starts.empty()) {
    Position at{0, std::min(game.start.columns.first, level.columns - 1)};
    while (at.row + 1 < level.rows && game.isOpen(level[{at.row + 1, at.column}])) ++at.row;
    starts.push_back(at);
  }
  std::ranges::replace(level.tiles, game.start.symbol, game.empty());
  level[std::ranges::min(starts, {}, &Position::column)] = game.start.symbol;
  return level;
}

Episode::Episode(const Game& game, const Level& level)
    : simulation_(game, withOneStart(game, level)), player_(simulation_.spawn()) {
  const std::vector<Position> flags = level.find(game.goal.symbol);
  const int column = flags.empty() ? level.columns : std::ranges::max(flags, {}, &Position::column).column;
  target_ = column * kUnitsPerTile + kUnitsPerTile / 2;
}

float Episode::act(int action) {
  const int before = std::abs(target_ - player_.x);
  for (int tick = 0; tick < kTicksPerDecision; ++tick) simulation_.step(player_, controlsOf(action));
  const float tiles = static_cast<float>(before - std::abs(target_ - player_.x)) / kUnitsPerTile;
  return kRewardPerTile * tiles - kCostPerDecision + (player_.fate == Fate::kWon ? kFlagReward : 0) -
         (player_.fate > Fate::kWon ? kFallCost : 0);
}

std::vector<Player> replay(const Game& game, const Level& level, std::span<const int> actions) {
  const Simulation simulation(game, withOneStart(game, level));
  std::vector<Player> states{simulation.spawn()};
  for (const int action : actions) {
    for (int tick = 0; tick < kTicksPerDecision && states.back().fate == Fate::kPlaying; ++tick) {
      Player next = states.back();
      simulation.step(next, controlsOf(action));
      states.push_back(next);
    }
  }
  return states;
}

std::string stateHash(std::span<const Player> states) {
  std::string trace;
  for (const Player& p : states)
    trace += text(p.x, ' ', p.y, ' ', p.speedX, ' ', p.speedY, ' ', p.coyoteTicks, ' ',
                  static_cast<int>(p.fate), ';');
  return contentHash(trace);
}

}  // namespace tw
