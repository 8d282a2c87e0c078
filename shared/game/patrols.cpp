#include "shared/game/patrols.hpp"

namespace tw {

std::vector<Patrol> patrolsOf(const Game& game, const Level& level) {
  const auto free = [&](Position at) { return has(game.passable(false), game.contentAt(level, at)); };
  const auto walkable = [&](Position at) {
    return free(at) && has(game.ground(), game.contentAt(level, at + Position{1, 0}));
  };
  std::vector<Patrol> patrols;
  for (const Position origin : level.findAny(game.symbolsOf(game.is.enemy))) {
    Position at = origin;
    while (free(at) && !walkable(at)) ++at.row;
    if (!free(at)) continue;
    // A crowded ledge is measured once.
    if (!patrols.empty() && patrols.back().row == at.row && patrols.back().columns.contains(at.column)) {
      patrols.push_back(patrols.back());
      patrols.back().origin = origin;
      continue;
    }
    Patrol& patrol = patrols.emplace_back(Patrol{origin, at.row, {at.column, at.column}});
    while (walkable({at.row, patrol.columns.first - 1})) --patrol.columns.first;
    while (walkable({at.row, patrol.columns.last + 1})) ++patrol.columns.last;
    for (int column = patrol.columns.first; column <= patrol.columns.last; ++column)
      patrol.passable |= free({at.row - 1, column});
  }
  return patrols;
}

}  // namespace tw
