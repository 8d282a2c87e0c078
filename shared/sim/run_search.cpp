#include "shared/sim/run_search.hpp"

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <memory_resource>
#include <queue>
#include <unordered_set>
#include <utility>

namespace tw {
namespace {

constexpr int kWorkPerNode = 200;  // it takes as long as a flood of so many cells

struct Node {
  Player player;
  int parent = 0;
  Controls controls;
};

/// States that are nearly alike count as one. So do those that differ only in where the enemies are.
std::uint64_t coarse(const Game& game, const Player& player) {
  std::uint64_t key = player.x / 200;
  key = key << 12 | player.y / 200;
  key = key << 4 | (player.speedX + 500) / 100;
  key = key << 6 | (player.speedY + 1000) / 50;
  key = key << 2 | (player.coyoteTicks > 0 ? 2 : 0) | (player.jumpHeld ? 1 : 0);
  std::uint64_t held = player.keys;
  if (game.win.collect) {
    for (const auto [row, column] : player.removed.all()) held = (held * 1009 + row) * 8191 + column + 1;
  }
  return key ^ held * 0x9e3779b97f4a7c15;
}

std::vector<Controls> choicesIn(const Game& game, SearchStyle style) {
  const bool climbs = (game.is.ladder | game.is.rope) != 0;
  std::vector<Controls> choices;
  for (const int across : {1, 0, -1}) {
    choices.push_back({across, 0, false, style.bounce});
    if (game.hasGravity()) choices.push_back({across, 0, true, style.bounce});
    for (const int down : {1, -1}) {
      if (!game.hasGravity() || climbs) choices.push_back({across, down, false, style.bounce});
    }
  }
  return choices;
}

/// The lower a state's priority, the sooner it is looked at.
class Guide {
 public:
  Guide(const Simulation& simulation, SearchStyle style) : game_(simulation.game()), style_(style) {
    const Level& level = simulation.level();
    if (const std::vector<Position> goals = level.find(game_.goal.symbol); !goals.empty())
      goal_ = std::ranges::min(goals, {}, &Position::column);
    wanted_ = level.findAny(game_.symbolsOf(game_.win.collect ? game_.is.pickup : game_.is.key));
  }

  bool hasAim() const { return goal_ || !game_.win.reach; }

  int priorityOf(const Player& player) const {
    const Position goal = goal_.value_or(player.tile());
    if (style_.fastest) {
      // No run can cover the distance that is left at more than full speed.
      const int away = std::abs(player.x - goal.column * kUnitsPerTile - kUnitsPerTile / 2);
      return std::max(0, away - kUnitsPerTile / 2 - kHalfWidth) + game_.physics.runSpeed * player.ticks;
    }
    const auto distanceTo = [&](Position at) {
      return std::abs(player.x - at.column * kUnitsPerTile) + std::abs(player.y - at.row * kUnitsPerTile) / 4;
    };
    int missing = 0;
    int nearest = INT_MAX;
    for (const Position at : wanted_) {
      if (player.removed.contains(at)) continue;
      ++missing;
      nearest = std::min(nearest, distanceTo(at));
    }
    // A jump that repeats costs no time, so without this the run would hop all the way.
    const int inAir = style_.bounce && player.coyoteTicks == 0 ? kUnitsPerTile / 2 : 0;
    constexpr int kDetour = 200 * kUnitsPerTile;
    return inAir + 50 * player.ticks +
           (missing == 0 ? distanceTo(goal) : nearest + std::min(missing, 5000) * kDetour);
  }

 private:
  const Game& game_;
  SearchStyle style_;
  std::optional<Position> goal_;
  std::vector<Position> wanted_;  // before the goal
};

std::vector<Move> pathOf(const Simulation& simulation, std::span<const Controls> run) {
  std::vector<Move> path;
  Player player = simulation.spawn();
  Position at = player.tile();
  Action action = Action::kPlain;
  const auto moveTo = [&](Position next) {
    if (next != at) path.push_back({{std::exchange(at, next), next}, std::exchange(action, Action::kPlain)});
  };
  for (const Controls controls : run) {
    simulation.step(player, controls);
    if (simulation.launched(player)) action = Action::kJump;
    moveTo(player.tile());
  }
  // The player touches the goal without having to stand in it.
  const std::vector<Position> goals = simulation.level().find(simulation.game().goal.symbol);
  if (goals.size() == 1) moveTo(goals.front());
  return path;
}

Search retrace(const Simulation& simulation, std::span<const Node> nodes, SearchStyle style) {
  Search found;
  for (const Node* node = &nodes.back(); node != nodes.data(); node = &nodes[node->parent])
    found.run.insert(found.run.end(), style.ticksPerChoice, node->controls);
  std::ranges::reverse(found.run);
  found.run.resize(nodes.back().player.ticks);
  found.path = pathOf(simulation, found.run);
  found.work = std::ssize(nodes) * std::int64_t{kWorkPerNode};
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
  const Guide guide(simulation, style);
  if (!guide.hasAim()) return {};
  const std::vector<Controls> choices = choicesIn(simulation.game(), style);
  std::vector<Node> nodes{{simulation.spawn()}};
  std::pmr::monotonic_buffer_resource arena;
  std::pmr::unordered_set<std::uint64_t> seen(4096, &arena);
  using Entry = std::pair<int, int>;  // of equals, the newest comes first
  std::priority_queue<Entry> open;
  for (open.emplace(0, 0); !open.empty() && std::ssize(nodes) < budget;) {
    const int from = open.top().second;
    open.pop();
    for (const Controls controls : choices) {
      Player player = nodes[from].player;
      for (int tick = 0; tick < style.ticksPerChoice; ++tick) simulation.step(player, controls);
      const bool won = player.fate == Fate::kWon;
      if (!won && (player.fate != Fate::kPlaying || !seen.insert(coarse(simulation.game(), player)).second))
        continue;
      open.emplace(-guide.priorityOf(player), nodes.size());
      nodes.push_back({std::move(player), from, controls});
      if (won) return retrace(simulation, nodes, style);
    }
  }
  return {.reached = tilesOf(nodes, simulation.level()),
          .work = std::ssize(nodes) * std::int64_t{kWorkPerNode},
          .outOfBudget = !open.empty()};
}

}  // namespace tw
