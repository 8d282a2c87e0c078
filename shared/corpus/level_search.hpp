// Levels from the rules alone, by simulated annealing towards a request.
#pragma once

#include "shared/base/random.hpp"
#include "shared/corpus/recipe.hpp"
#include "shared/judge/judge.hpp"

namespace tw {

struct SearchedLevel {
  Level level;  // the nearest to the targets that was found
  Measurements measures;
  bool playable = false;
  bool onTarget = false;  // and playable
  std::int64_t judgeCalls = 0;
};

/// Its effort is counted and not timed, so the same noise gives the same level on every machine.
SearchedLevel searchForLevel(const Game& game, const SearchSettings& settings, const Targets& asked,
                             Random random);

}  // namespace tw
