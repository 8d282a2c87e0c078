// Levels by simulated annealing towards a request: from the rules alone, or in the look of some examples.
#pragma once

#include "shared/corpus/look.hpp"
#include "shared/corpus/recipe.hpp"
#include "shared/judge/judge.hpp"

namespace tw {

struct SearchedLevel {
  Level level;  // the nearest to the targets that was found
  bool playable = false;
  bool onTarget = false;  // and playable, and within the recipe's limits
  std::int64_t judgeCalls = 0;
};

/// Its methods may be called from several threads.
class LevelSearch {
 public:
  /// The examples count only if the settings say so; `source` names them.
  LevelSearch(const Game& game, SearchSettings settings, std::span<const Level> examples = {},
              std::string_view source = {});

  /// Its effort is counted and not timed, so the same noise gives the same level on every machine.
  SearchedLevel find(const Targets& asked, Random random) const;

 private:
  class Run;

  const Game* game_;
  SearchSettings settings_;
  std::optional<Look> look_;
};

}  // namespace tw
