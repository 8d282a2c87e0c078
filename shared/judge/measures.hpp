// The kinds of measure that a game can name. A new one is a function and a line in measures.cpp.
#pragma once

#include "shared/game/game.hpp"

namespace tw {

std::span<const MeasureKind> measureKinds();

}  // namespace tw
