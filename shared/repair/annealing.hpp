// Repair for any rules, by simulated annealing: it needs only the judge, and a guess at how far off a level
// is.
#pragma once

#include "shared/judge/judge.hpp"
#include "shared/judge/pair_rules.hpp"

namespace tw {

/// For each level that repair tries, and for all of one search's together; see Judge::work.
constexpr int kRepairBudget = kSearchBudget / 20;
constexpr std::int64_t kRepairWork = 20'000'000;

/// 0 for a playable level, and roughly the tiles that another needs changed. Leaves the level judged.
double shortfall(const Game& game, Judge& judge, const Level& level);

/// The same level always gets the same repair.
std::optional<Level> repairByAnnealing(const Game& game, const PairRules& rules, const Level& level);

}  // namespace tw
