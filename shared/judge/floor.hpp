// The cells of a level that are not walls, joined side to side, whatever the game's moves are.
#pragma once

#include "shared/game/game.hpp"

namespace tw {

/// A crate or a lock stands on floor.
int countRegions(const Game& game, const Level& level);

/// As the PCG Benchmark finds it: in each region, from the first cell in reading order to the farthest (the
/// first on a tie), and then as far as possible from there. That is exact unless the region has a loop.
int longestPath(const Game& game, const Level& level);

/// The cells of that path in a level of one region, from end to end.
std::vector<Position> traceLongestPath(const Game& game, const Level& level);

}  // namespace tw
