#pragma once

#include "shared/judge/pair_rules.hpp"

namespace tw {

/// A playable, well-formed level that differs from this one in few tiles, or nothing if none is found.
/// Where one tile is enough, one changes, and a sound level comes back as it is. A level that has the count
/// it was `asked` for keeps its features wherever there is another way; any other keeps them on a tie.
std::optional<Level> repair(const Game& game, const PairRules& rules, const Level& level,
                            std::optional<int> asked = std::nullopt);

/// The first stage of repair alone: the cheapest route, with the start and the goal left where they are.
std::optional<Level> repairByRoute(const Game& game, const PairRules& rules, const Level& level,
                                   bool keepFeatures = true);

}  // namespace tw
