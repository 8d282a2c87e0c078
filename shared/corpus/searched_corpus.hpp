#pragma once

#include "shared/base/parallel.hpp"
#include "shared/corpus/level_search.hpp"

namespace tw {

/// `count` distinct levels that cover the recipe's ranges. `made` is called after each, from any thread.
std::vector<Level> searchForCorpus(const Game& game, const LevelSearch& search, int count, std::uint64_t seed,
                                   const Parallel& parallel = oneByOne,
                                   const std::function<void()>& made = {});

}  // namespace tw
