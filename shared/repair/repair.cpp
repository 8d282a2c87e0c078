// Repair has three steps: get exactly one start and one goal; remove ill-formed pairs; then find the
// route that needs the fewest changes, where a move may clear tiles in its way or lay ground to jump from.
// That is no proof of the smallest change, so a larger one is checked against a search for a single tile.
// Where winning takes more than a route, annealing finds the rest.
#include "shared/repair/repair.hpp"

#include <algorithm>
#include <utility>

#include "shared/judge/judge.hpp"
#include "shared/repair/annealing.hpp"
#include "shared/repair/local_repair.hpp"
#include "shared/repair/route_search.hpp"
#include "shared/repair/single_change.hpp"

namespace tw {
namespace {

constexpr int kAttempts = 8;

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
bool placeMissingMark(const Game& game, LocalRepair& local, const Mark& mark) {
  const Level& level = local.level();
  if (!level.find(mark.symbol).empty()) return true;
  const Range usual = game.columnsFor(mark, level.columns);
  const auto inside = [&](int column) { return std::clamp(column, 0, level.columns - 1); };
  std::optional<std::pair<int, Position>> best;
  for (int row = level.rows - 1; row >= 0; --row) {
    for (int column = inside(usual.first); column <= inside(usual.last); ++column) {
      const auto price = local.priceOf({row, column}, game.setOf(mark.symbol));
      if (price && (!best || *price < best->first)) best = {*price, {row, column}};
    }
  }
  return best && local.pin(best->second, game.setOf(mark.symbol));
}

/// For a level whose marks cannot stay where they are, as when one stands on the other.
std::optional<Level> repairByMovingMarks(const Game& game, const PairRules& rules, const Level& level,
                                         bool keepFeatures) {
  std::optional<Level> best;
  if (!game.win.reach) return best;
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
  if (!game.isPlainRoute()) {
    // A level that is only too hard to judge is not known to need any change.
    const Outcome outcome = Judge(game)(level).outcome;
    if (outcome == Outcome::kUnknown) return std::nullopt;
    if (outcome == Outcome::kPlayable && isWellFormed(game, rules, level)) return level;
  }
  std::optional<Level> mended = repairByRoute(game, rules, level, keepFeatures);
  if (mended && hammingDistance(level, *mended) <= 1) return mended;
  if (!game.judgedBySimulation) {
    if (std::optional<Level> smallest = singleChange(game, rules, level, keepFeatures)) return smallest;
  }
  if (!mended) mended = repairByMovingMarks(game, rules, level, keepFeatures);
  if (mended && (game.isPlainRoute() || hammingDistance(level, *mended) == 2)) return mended;
  std::optional<Level> annealed = repairByAnnealing(game, rules, level);
  const bool better =
      annealed && (!mended || hammingDistance(level, *annealed) < hammingDistance(level, *mended));
  return better ? annealed : mended;
}

std::optional<Level> repairByRoute(const Game& game, const PairRules& rules, const Level& level,
                                   bool keepFeatures) {
  if (!game.win.reach) return std::nullopt;
  Level marked = level;
  removeSpareMarks(game, marked);
  LocalRepair tidied(game, rules, marked, keepFeatures);
  tidied.tidy();
  if (!placeMissingMark(game, tidied, game.start) || !placeMissingMark(game, tidied, game.goal) ||
      !tidied.tidy()) {
    return std::nullopt;
  }
  Judge judge(game, game.isPlainRoute() ? kSearchBudget : kRepairBudget);
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    LocalRepair local = tidied;
    // A route can stand in its own way, so what was built is pinned and the search runs again.
    for (int round = 0; round < kAttempts; ++round) {
      Level before = local.level();
      if (judge(before).playable()) return before;
      if (!buildRoute(game, local, attempt) || local.level() == before) break;
    }
  }
  return std::nullopt;
}

}  // namespace tw
