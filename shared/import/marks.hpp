// Levels from elsewhere often have no start or goal.
#pragma once

#include "shared/game/game.hpp"

namespace tw {

bool lacksMarks(const Game& game, const Level& level);

/// "no start ({) or no goal (})".
std::string describeLack(const Game& game);

/// Puts a missing start and goal on empty tiles in or near their usual columns (Game::columnsFor): on ground
/// if the game has gravity, and if possible so that the level is playable. In a climb, the start goes low and
/// the goal high.
Level withMarks(const Game& game, Level level);

}  // namespace tw
