#pragma once

#include "shared/sim/simulation.hpp"

namespace tw {

/// Controls, one for each tick, that win the level; nothing if the search finds none. Like a person,
/// it changes its mind only every few ticks. The run is not the fastest.
std::optional<std::vector<Controls>> searchForRun(const Simulation& simulation, char goal);

}  // namespace tw
