#include "shared/sim/run_search.hpp"

#include <algorithm>
#include <cstdlib>
#include <queue>
#include <unordered_set>

namespace tw {
namespace {

struct Node {
  Player player;
  int parent = 0;
  Controls controls;
};

/// States that are nearly alike count as one.
std::uint64_t coarse(const Player& player) {
  std::uint64_t key = player.x / 200;
  key = key << 12 | player.y / 200;
  key = key << 4 | (player.speedX + 500) / 100;
  key = key << 6 | (player.speedY + 1000) / 50;
  return key << 2 | (player.footing > 0 ? 2 : 0) | (player.jumpHeld ? 1 : 0);
}

std::vector<Controls> choicesIn(const Simulation& simulation, SearchStyle style) {
  std::vector<Controls> choices;
  for (const int across : {1, 0, -1}) {
    for (const int other : {0, 1, -1}) {
      if (!simulation.hasGravity() || other >= 0) choices.push_back({across, other, other > 0, style.bounce});
    }
  }
  return choices;
}

/// The lower, the sooner a state is looked at.
int priorityOf(const Player& player, Position goal, SearchStyle style) {
  if (!style.fastest) {
    // A jump that repeats costs no time, so without this the run would hop all the way.
    const int inAir = style.bounce && player.footing == 0 ? kUnitsPerTile / 2 : 0;
    return inAir + std::abs(player.x - goal.column * kUnitsPerTile) +
           std::abs(player.y - goal.row * kUnitsPerTile) / 4 + 50 * player.ticks;
  }
  // No run can cover the distance that is left at more than full speed.
  const int away = std::abs(player.x - goal.column * kUnitsPerTile - kUnitsPerTile / 2);
  return std::max(0, away - kUnitsPerTile / 2 - Player::kHalfWidth) + kRunSpeed * player.ticks;
}

Search retrace(const Simulation& simulation, std::span<const Node> nodes, SearchStyle style) {
  Search found;
  for (const Node* node = &nodes.back(); node != nodes.data(); node = &nodes[node->parent])
    found.run.insert(found.run.end(), style.ticksPerChoice, node->controls);
  std::ranges::reverse(found.run);
  found.run.resize(nodes.back().player.ticks);
  Player player = simulation.spawn();
  found.visited.push_back(player.tile());
  for (const Controls controls : found.run) {
    simulation.step(player, controls);
    if (player.tile() != found.visited.back()) found.visited.push_back(player.tile());
  }
  return found;
}

std::vector<Position> tilesOf(std::span<const Node> nodes, const Level& level) {
  Level marked = Level::filled(level.rows, level.columns, 0);
  for (const Node& node : nodes) {
    if (level.contains(node.player.tile())) marked[node.player.tile()] = 1;
  }
  return marked.find(1);
}

}  // namespace

Search searchForRun(const Simulation& simulation, SearchStyle style, int budget) {
  const std::vector<Position> goals = simulation.level().find(simulation.game().goal.symbol);
  if (goals.empty()) return {};
  const Position goal = std::ranges::min(goals, {}, &Position::column);
  const std::vector<Controls> choices = choicesIn(simulation, style);
  std::vector<Node> nodes{{simulation.spawn()}};
  std::unordered_set<std::uint64_t> seen;
  using Entry = std::pair<int, int>;  // of equals, the newest comes first
  std::priority_queue<Entry> open;
  for (open.emplace(0, 0); !open.empty() && std::ssize(nodes) < budget;) {
    const int from = open.top().second;
    open.pop();
    for (const Controls controls : choices) {
      Player player = nodes[from].player;
      for (int tick = 0; tick < style.ticksPerChoice; ++tick) simulation.step(player, controls);
      if (player.fate == Fate::kFell || (player.fate != Fate::kWon && !seen.insert(coarse(player)).second))
        continue;
      open.emplace(-priorityOf(player, goal, style), nodes.size());
      nodes.push_back({player, from, controls});
      if (player.fate == Fate::kWon) return retrace(simulation, nodes, style);
    }
  }
  return {.visited = tilesOf(nodes, simulation.level()), .outOfBudget = !open.empty()};
}

}  // namespace tw
