// What a planner's network is told before a choice: a fixed number of facts, each a row of its embedding.
// Models depend on every one of them and on their order, so a change here needs a new version of the card.
#pragma once

#include "shared/planner/draft.hpp"

namespace tw {

using Fact = std::uint16_t;
/// Its row stays zero. It fills up a choice with fewer facts than another.
constexpr Fact kNoFact = 0;
constexpr int kMostFacts = 128;

/// Fills in Planner::facts rows.
void observe(const Draft& draft, std::span<Fact> facts);

/// Sets Planner::facts and Planner::firstRow.
void layOutSight(Planner& planner);

}  // namespace tw
