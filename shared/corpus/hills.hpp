// The procedural generator of Dash & Hahn.
#pragma once

#include "shared/base/random.hpp"
#include "shared/game/game.hpp"

namespace tw {

/// One level of a game that has HillSettings. Refuses more obstacles than there are flats for.
Level makeHills(const Game& game, int obstacles, Random& random);

/// `count` distinct, playable levels with that many obstacles. `made` is called after each.
std::vector<Level> makeDistinctHills(const Game& game, int obstacles, int count, std::uint64_t seed,
                                     const std::function<void()>& made = {});

}  // namespace tw
