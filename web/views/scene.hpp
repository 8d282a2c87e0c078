// A level in play, with one or more figures in it.
#pragma once

#include "shared/sim/simulation.hpp"
#include "web/app/library.hpp"
#include "web/widgets/theme.hpp"

namespace tw {

struct Figure {
  Player before;  // a tick ago
  Player now;
  std::string tag;  // shown over its head
  Colour colour = 0;
};

/// Draws in at most `room`, following the last figure. Ticks and frames do not line up, so the figures
/// stand `fraction` of the way between their two ticks.
void drawScene(const GameEntry& entry, const Level& level, std::span<const Thing> things,
               std::span<const Figure> figures, float fraction, ImVec2 room);

}  // namespace tw
