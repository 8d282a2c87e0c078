#pragma once

#include "shared/engine/search.hpp"
#include "shared/sim/simulation.hpp"

namespace tw {

struct SearchStyle {
  int ticksPerChoice = 3;
  bool bounce = false;
  /// A* by time, which is not exact since nearly equal states count as one. Without it, the search heads for
  /// the goal and takes the first run that it finds.
  bool fastest = false;
};

struct Search {
  std::vector<Controls> run;      // one for each tick; empty if no way to win was found
  std::vector<Move> path;         // that run, a tile at a time
  std::vector<Position> reached;  // with no run: all tiles that were got to
  std::int64_t work = 0;          // see Judge::work
  bool outOfBudget = false;       // it gave up, so there may be a run that it did not find
};

/// Like a person, the search changes its mind only every few ticks.
Search searchForRun(const Simulation& simulation, SearchStyle style = {}, int budget = kSearchBudget);

}  // namespace tw
