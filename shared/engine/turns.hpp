// Step-by-step play. A run is its presses, a letter each, so undo takes one off and a link can hold it.
#pragma once

#include "shared/engine/engine.hpp"

namespace tw {

/// u, d, l and r, as Sokoban players write them. The diagonals are the keys round S: q, e, z and x.
char letterOf(Position direction);

/// The states after a press: its move, then each tile of a fall. None if there is no such move, or play is
/// over.
std::vector<State> afterPress(Engine& engine, const State& state, char letter);

/// The presses that make a solution's moves. Falls need none.
std::string pressesFor(Engine& engine, std::span<const Move> solution);

}  // namespace tw
