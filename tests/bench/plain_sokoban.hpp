#pragma once

#include "shared/level/level.hpp"

namespace tw {

/// The baseline for Crates: a breadth-first search, a move at a time, that never pushes a crate onto a dead
/// square. For walled levels of up to 256 tiles and 7 crates. -1 if there is no solution.
int plainFewestMoves(const Level& level);

}  // namespace tw
