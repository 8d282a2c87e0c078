#include "shared/planner/planner.hpp"

#include <algorithm>

#include "shared/planner/sight.hpp"

namespace tw {
namespace {

using enum Told::Tally;

std::vector<Told> withTallies(const Game& game, std::vector<Told> all, bool inClasses) {
  for (Told& told : all) {
    const Measure& measure = game.measures[told.measure];
    const std::string_view kind = measure.kind->name;
    for (const char symbol : measure.pattern.size() == 1 ? measure.tiles + measure.pattern.tiles : "")
      told.tiles |= game.setOf(symbol);
    const bool inTheWay = (told.tiles & (game.is.open | game.is.crate)) == 0;
    told.action = kind == "jumps"    ? Action::kJump
                  : kind == "pushes" ? Action::kPush
                  : kind == "digs"   ? Action::kDig
                                     : Action::kPlain;
    if (told.measure == game.featureIndex && inClasses && inTheWay)
      told.tally = kStamps;
    else if (told.tiles != 0)
      told.tally = kTiles;
    else if (told.action != Action::kPlain)
      told.tally = kAction;
    else if (kind == "path")
      told.tally = kPath;
    else if (kind == "leg")
      told.tally = kLeg;
    else if (kind == "longest-path" && game.win.reach)
      told.tally = kRoute;
  }
  return all;
}

bool stepsSideways(const Game& game) {
  return !game.hasGravity() && !game.wraps && std::ranges::all_of(game.steps, [](const Step& step) {
    return !step.mayStop || std::abs(step.offset.row) + std::abs(step.offset.column) == 1;
  });
}

}  // namespace

Planner::Planner(const Game& rules, const PairRules& learned, std::string_view knownWindows,
                 std::vector<Told> measures, bool inClasses, int factsPacked)
    : game(rules),
      pairs(learned),
      windows(game, knownWindows,
              game.markTiles() | game.is.pickup | game.is.lock |
                  (inClasses ? game.setOf(game.feature().pattern.tiles[0]) & ~TileSet{1} : 0)),
      windowsBind(inClasses),
      told(withTallies(game, std::move(measures), inClasses)),
      alongLongest(find(kRoute) && stepsSideways(game)),
      fromAbove(stepsSideways(game)),
      tracksDanger(game.hasGravity() && std::ranges::count(told, kNone, &Told::tally) > 0),
      puts((game.markTiles() & ~game.is.start) | (alongLongest ? game.setOf(game.start.symbol) : 0) |
           (game.win.collect ? game.is.pickup : game.is.key) | game.is.lock),
      menu(game, puts),
      packing(factsPacked) {
  for (int first = 0; first < game.tileCount(); ++first) {
    for (int second = 0; second < game.tileCount(); ++second) {
      if (has(pairs.rightOf[first], second)) before.rightOf[second] |= TileSet{1} << first;
      if (has(pairs.below[first], second)) before.below[second] |= TileSet{1} << first;
    }
    known |= (pairs.rightOf[first] | pairs.below[first]) & game.allTiles();
  }
  constexpr int kMostPlacesAtOnce = 32;
  options = std::max({game.tileCount() + 1, menu.widest(), Placement::kFewestOptions,
                      std::min(kMostPlacesAtOnce, std::max(game.rows, game.columns))});
  layOutSight(*this);
}

std::optional<int> Planner::find(Told::Tally tally) const {
  const auto found = std::ranges::find(told, tally, &Told::tally);
  return found == told.end() ? std::nullopt : std::optional(static_cast<int>(found - told.begin()));
}

}  // namespace tw
