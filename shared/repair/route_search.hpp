#pragma once

#include "shared/repair/local_repair.hpp"

namespace tw {

/// Finds the cheapest route from the start to the goal when any cell that a move tests may be changed at a
/// price, and makes those changes as far as they do not contradict each other. False if there is no route.
/// Prices are jittered after attempt 0, to find another route where one defeated itself.
bool buildRoute(const Game& game, LocalRepair& local, int attempt);

}  // namespace tw
