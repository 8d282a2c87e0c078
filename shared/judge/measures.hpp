// The kinds of measure that a game can name. A new one is a function and a line in measures.cpp.
#pragma once

#include "shared/game/game.hpp"

namespace tw {

std::span<const MeasureKind> measureKinds();

/// Whether it plays the level many times, which takes ten times as long as a verdict.
inline bool isSlow(const Measure& measure) { return measure.kind->name == "difficulty"; }

}  // namespace tw
