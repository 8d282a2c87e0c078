// An enemy drops to the ground, and walks to and fro between walls, hazards and the ends of its ledge.
#pragma once

#include "shared/game/game.hpp"

namespace tw {

struct Patrol {
  Position origin;  // of its tile in the level
  int row = 0;
  Range columns;
  bool passable = false;  // somewhere there is room to jump over it
};

/// An enemy with no ground under it has none.
std::vector<Patrol> patrolsOf(const Game& game, const Level& level);

}  // namespace tw
