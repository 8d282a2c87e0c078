// A level in play, with one or more figures in it.
#pragma once

#include "shared/sim/simulation.hpp"
#include "web/app/app.hpp"

namespace tw {

struct Figure {
  Player before;  // a tick ago
  Player now;
  std::string tag;  // shown over its head
  Colour colour = 0;
};

/// Turns the time between frames into ticks.
class TickClock {
 public:
  /// The ticks that are due in this frame.
  int advance();
  /// How far it is from the last tick to the next.
  float fraction() const { return unspent_; }

 private:
  float unspent_ = 0;
};

/// Draws in at most `room`, following the last figure. Ticks and frames do not line up, so the figures
/// stand `fraction` of the way between their two ticks.
void drawScene(App& app, const GameEntry& entry, const Simulation& simulation,
               std::span<const Figure> figures, float fraction, ImVec2 room);

/// "3.4 s", "Finished in 8.9 s" or "Fell".
std::string describe(const Player& player, int decimals);

}  // namespace tw
