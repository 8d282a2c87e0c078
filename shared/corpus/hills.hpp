// The procedural generator of Dash & Hahn.
#pragma once

#include "shared/base/random.hpp"
#include "shared/corpus/recipe.hpp"

namespace tw {

/// Refuses more obstacles than there are flats for.
Level makeHills(const Game& game, const HillSettings& settings, int obstacles, Random& random);

/// `count` distinct, playable levels with that many obstacles. `made` is called after each.
std::vector<Level> makeDistinctHills(const Game& game, const HillSettings& settings, int obstacles, int count,
                                     std::uint64_t seed, const std::function<void()>& made = {});

}  // namespace tw
