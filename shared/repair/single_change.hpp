#pragma once

#include "shared/judge/pair_rules.hpp"

namespace tw {

/// Changes one tile so that the level is playable and well-formed, if any one tile does; the search is
/// exhaustive for a plain route, and otherwise within a budget. A missing mark goes only in its usual
/// columns. The feature count stays as it is if it can, and with `keepFeatures` it must. For games that are
/// judged by their moves.
std::optional<Level> singleChange(const Game& game, const PairRules& rules, Level level, bool keepFeatures);

}  // namespace tw
