// The moves of a platformer that states its physics and lists none. Each is a flight that the physics allows,
// so the judge and the player agree on what can be done.
#pragma once

#include "shared/game/game.hpp"

namespace tw {

/// Every cell that the player's box sweeps, in order. It may stop in those that its leading foot enters.
struct Arc {
  Support needs = Support::kHold;
  std::vector<CellTest> tests;
};

/// Falling, walking and climbing.
std::vector<MoveRule> movesOnFoot(const Game& game);

/// To the right: early and late take-offs, steep jumps, and low ones under a ceiling.
std::vector<Arc> arcsOf(const Game& game);

}  // namespace tw
