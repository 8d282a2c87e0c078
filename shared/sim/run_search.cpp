#include "shared/sim/run_search.hpp"

#include <algorithm>
#include <cstdlib>
#include <queue>
#include <unordered_set>

namespace tw {
namespace {

constexpr int kTicksPerChoice = 3;
constexpr std::size_t kMaxStates = 1000000;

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

}  // namespace

std::optional<std::vector<Controls>> searchForRun(const Simulation& simulation, char goal) {
  const std::vector<Position> goals = simulation.level().find(goal);
  if (goals.empty()) return std::nullopt;
  std::vector<Controls> choices;
  for (const int across : {1, 0, -1}) {
    for (const int other : {0, 1, -1}) {
      if (!simulation.hasGravity() || other >= 0) choices.push_back({across, other, other > 0});
    }
  }
  std::vector<Node> nodes{{simulation.spawn()}};
  std::unordered_set<std::uint64_t> seen;
  using Entry = std::pair<int, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  for (open.emplace(0, 0); !open.empty() && nodes.size() < kMaxStates;) {
    const int from = open.top().second;
    open.pop();
    for (const Controls controls : choices) {
      Player player = nodes[from].player;
      for (int tick = 0; tick < kTicksPerChoice; ++tick) simulation.step(player, controls);
      if (player.fate == Fate::kWon) {
        std::vector<Controls> run(kTicksPerChoice, controls);
        for (int at = from; at != 0; at = nodes[at].parent)
          run.insert(run.end(), kTicksPerChoice, nodes[at].controls);
        std::ranges::reverse(run);
        return run;
      }
      if (player.fate == Fate::kFell || !seen.insert(coarse(player)).second) continue;
      const int distance = std::abs(player.x - goals.front().column * kUnitsPerTile) +
                           std::abs(player.y - goals.front().row * kUnitsPerTile) / 4;
      open.emplace(distance + 50 * player.ticks, nodes.size());
      nodes.push_back({player, from, controls});
    }
  }
  return std::nullopt;
}

}  // namespace tw
