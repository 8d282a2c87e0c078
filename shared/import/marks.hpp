// Levels from elsewhere often have no start or goal, and are longer than a game's.
#pragma once

#include "shared/game/game.hpp"

namespace tw {

bool lacksMarks(const Game& game, const Level& level);

/// Puts a missing start and goal on empty tiles in or near their usual columns, the goal's counted from
/// the right: on ground if the game has gravity, and if possible so that the level is playable. Where the
/// two share columns, as in a climb, the start goes low and the goal high.
Level withMarks(const Game& game, Level level);

/// The distinct playable windows of the game's size, each with a start and a goal of its own. They
/// overlap by three quarters. A playable level that needs no cutting is taken as it is.
std::vector<Level> playableSegments(const Game& game, std::span<const Level> levels);

}  // namespace tw
