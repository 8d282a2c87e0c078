#pragma once

#include "shared/sim/simulation.hpp"

namespace tw {

/// The states that a search may hold.
constexpr int kSearchBudget = 1000000;

struct SearchStyle {
  int ticksPerChoice = 3;
  bool bounce = false;
  /// A* by time, which is not exact since nearly equal states count as one. Without it, the search heads for
  /// the goal and takes the first run that it finds.
  bool fastest = false;
};

struct Search {
  std::vector<Controls> run;      // one for each tick; empty if no way to win was found
  std::vector<Position> visited;  // the tiles of that run in order or, with none, all that were got to
  bool outOfBudget = false;       // it gave up, so there may be a run that it did not find
};

/// Like a person, the search changes its mind only every few ticks.
Search searchForRun(const Simulation& simulation, SearchStyle style = {}, int budget = kSearchBudget);

}  // namespace tw
