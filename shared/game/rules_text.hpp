#pragma once

#include "shared/game/game.hpp"

namespace tw {

/// "key", or "coin or gem".
std::string namesOf(const Game& game, TileSet tiles);

/// "exactly 1", "at least 1", "from 2 to 4".
std::string describe(const Limit& limit);

/// A game's rules in words, a sentence or two each.
std::vector<std::string> describeRules(const Game& game);

}  // namespace tw
