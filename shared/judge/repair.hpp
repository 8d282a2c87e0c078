#pragma once

#include "shared/judge/pair_rules.hpp"

namespace tw {

/// A playable, well-formed level that differs from this one in few tiles, or nothing if none is found.
/// A sound level comes back as it is. Features are left alone wherever there is another way.
std::optional<Level> repair(const Game& game, const PairRules& rules, const Level& level);

}  // namespace tw
