// Repair has three steps: get exactly one start and one goal; remove ill-formed pairs; then find the
// route that needs the fewest changes, where a move may clear tiles in its way or lay ground to jump from.
// That is no proof of the smallest change, so a larger one is checked against a search for a single tile.
#include "shared/judge/repair.hpp"

#include <algorithm>
#include <queue>

#include "shared/base/random.hpp"
#include "shared/judge/judge.hpp"
#include "shared/judge/mending.hpp"
#include "shared/judge/single_change.hpp"

namespace tw {
namespace {

constexpr int kAttempts = 8;
constexpr std::int64_t kChange = 1 << 16;  // one change outweighs any length of path
constexpr std::int64_t kImpossible = INT64_MAX / 4;

/// Of several starts or goals, the one furthest towards its own end of the level stays.
void removeSpareMarks(const Game& game, Level& level) {
  for (const Mark* mark : {&game.start, &game.goal}) {
    std::vector<Position> marks = level.find(mark->symbol);
    const bool onTheLeft = (mark == &game.start) == game.leadsRight();
    std::ranges::stable_sort(marks, {}, [&](Position at) { return onTheLeft ? at.column : -at.column; });
    bool kept = false;
    for (const Position at : marks) {
      const bool allowed = (game.allowedAt(level, at) & game.setOf(mark->symbol)) != 0;
      if (!allowed || std::exchange(kept, true)) level[at] = game.empty();
    }
  }
}

/// Puts a missing mark where it costs least in its usual columns.
bool placeMissingMark(const Game& game, Mending& mending, const Mark& mark) {
  const Level& level = mending.level();
  if (!level.find(mark.symbol).empty()) return true;
  const Range usual = game.columnsFor(mark, level.columns);
  const auto inside = [&](int column) { return std::clamp(column, 0, level.columns - 1); };
  std::optional<std::pair<int, Position>> best;
  for (int row = level.rows - 1; row >= 0; --row) {
    for (int column = inside(usual.first); column <= inside(usual.last); ++column) {
      const auto price = mending.priceOf({row, column}, game.setOf(mark.symbol));
      if (price && (!best || *price < best->first)) best = {*price, {row, column}};
    }
  }
  return best && mending.pin(best->second, game.setOf(mark.symbol));
}

/// The cheapest route from start to goal when tiles may be changed at a price.
class RouteSearch {
 public:
  /// Prices are jittered after the first attempt, to find another route where one defeated itself.
  RouteSearch(const Game& game, Mending& mending, int attempt)
      : game_(game), mending_(mending), level_(mending.level()), attempt_(attempt) {}

  /// Changes the tiles that the route needs, as far as they do not contradict each other.
  bool build() {
    const int start = level_.index(level_.find(game_.start.symbol).front());
    const int goal = level_.index(level_.find(game_.goal.symbol).front());
    if (!search(start, goal)) return false;
    std::vector<Arrival> route;
    for (int cell = goal; cell != start; cell = arrivals_[cell].from) route.push_back(arrivals_[cell]);
    for (auto move = route.rbegin(); move != route.rend(); ++move) {
      const Position from = level_.position(move->from);
      if (move->step >= game_.stepsFromAnywhere) mending_.pin(from + Position{1, 0}, ~game_.openTiles());
      for (const Position at : moveEndingAt(game_, from, move->step)) mending_.pin(at, game_.openTiles());
    }
    return true;
  }

 private:
  struct Arrival {
    std::int64_t cost = kImpossible;
    int from = 0;
    int step = 0;
  };
  using Entry = std::pair<std::int64_t, int>;

  std::int64_t priceToMake(Position at, bool open) {
    if (!level_.contains(at)) return kImpossible;
    if (game_.isOpen(level_[at]) == open) return 0;
    std::int64_t& known = prices_[level_.index(at)];
    if (known == 0) {
      const auto price = mending_.priceOf(at, open ? game_.openTiles() : ~game_.openTiles());
      const int jitter = attempt_ == 0 ? 0 : Random(attempt_, level_.index(at)).below(kChange / 2 * attempt_);
      known = price ? *price * (kChange / Mending::kPriceOfTile) + jitter : kImpossible;
    }
    return known;
  }

  /// Whether the move that arrived at a cell came through the tile below it, which then cannot be ground.
  bool cameFromBelow(int cell, int start) const {
    if (cell == start) return false;
    const Move move = moveEndingAt(game_, level_.position(arrivals_[cell].from), arrivals_[cell].step);
    return std::ranges::count(move, level_.position(cell) + Position{1, 0}) > 0;
  }

  bool search(int start, int goal) {
    prices_.assign(level_.size(), 0);
    arrivals_.assign(level_.size(), {});
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    queue.emplace(arrivals_[start].cost = 0, start);
    std::vector<std::int64_t> costAtDepth(game_.steps.size() + 1);
    while (!queue.empty() && queue.top().second != goal) {
      const auto [spent, cell] = queue.top();
      queue.pop();
      if (spent != arrivals_[cell].cost) continue;
      const Position from = level_.position(cell);
      costAtDepth[0] = spent;
      for (int i = 0; i < std::ssize(game_.steps);) {
        if (i == game_.stepsFromAnywhere) {
          if (cameFromBelow(cell, start)) break;
          costAtDepth[0] += priceToMake(from + Position{1, 0}, false);
        }
        const Step& step = game_.steps[i];
        const Position at = from + step.offset;
        const std::int64_t cost = costAtDepth[step.cost] =
            costAtDepth[step.cost - 1] + 1 + priceToMake(at, true);
        if (cost < kImpossible && step.mayStop && cost < arrivals_[level_.index(at)].cost) {
          arrivals_[level_.index(at)] = {cost, cell, i};
          queue.emplace(cost, level_.index(at));
        }
        i = cost < kImpossible ? i + 1 : step.skip;
      }
    }
    return !queue.empty();
  }

  const Game& game_;
  Mending& mending_;
  const Level& level_;
  int attempt_;
  std::vector<std::int64_t> prices_;  // of turning an open tile solid or a solid one open; 0 until asked
  std::vector<Arrival> arrivals_;
};

/// For a level whose marks cannot stay where they are, as when one stands on the other.
std::optional<Level> repairByMovingMarks(const Game& game, const PairRules& rules, const Level& level,
                                         bool keepFeatures) {
  std::optional<Level> best;
  for (const std::string& moved :
       {text(game.goal.symbol), text(game.start.symbol), text(game.start.symbol, game.goal.symbol)}) {
    Level unmarked = level;
    for (const char symbol : moved) std::ranges::replace(unmarked.tiles, symbol, game.empty());
    if (unmarked == level || (best && moved.size() > 1)) continue;
    std::optional<Level> mended = repairByRoute(game, rules, unmarked, keepFeatures);
    if (mended && (!best || hammingDistance(level, *mended) < hammingDistance(level, *best)))
      best = std::move(mended);
  }
  return best;
}

}  // namespace

std::optional<Level> repair(const Game& game, const PairRules& rules, const Level& level,
                            std::optional<int> asked) {
  const bool keepFeatures = asked && *asked == game.countFeatures(level);
  std::optional<Level> mended = repairByRoute(game, rules, level, keepFeatures);
  if (mended && hammingDistance(level, *mended) <= 1) return mended;
  if (!game.judgedBySimulation) {
    if (std::optional<Level> smallest = singleChange(game, rules, level, keepFeatures)) return smallest;
  }
  return mended ? mended : repairByMovingMarks(game, rules, level, keepFeatures);
}

std::optional<Level> repairByRoute(const Game& game, const PairRules& rules, const Level& level,
                                   bool keepFeatures) {
  Level marked = level;
  removeSpareMarks(game, marked);
  Mending tidied(game, rules, marked, keepFeatures);
  tidied.tidy();
  if (!placeMissingMark(game, tidied, game.start) || !placeMissingMark(game, tidied, game.goal) ||
      !tidied.tidy()) {
    return std::nullopt;
  }
  Judge judge(game);
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    Mending mending = tidied;
    // A route can stand in its own way, so what was built is pinned and the search runs again.
    for (int round = 0; round < kAttempts; ++round) {
      if (judge(mending.level()).playable()) return mending.level();
      if (!RouteSearch(game, mending, attempt).build()) break;
    }
  }
  return std::nullopt;
}

}  // namespace tw
