// The player's controls: keys, and on a touch screen pads as well.
#pragma once

#include "shared/sim/simulation.hpp"
#include "web/platform/window.hpp"

namespace tw {

/// The height that it takes below the scene. On a low screen the pads lie over the scene instead.
float gamepadHeight();
/// Draws the pads, or a line about the keys, and returns what is held.
Controls gamepad(const Window& window, const Game& game);
/// The same for play in turns, with a pad or a key for each of those letters. Returns those that were
/// pressed.
std::string turnPad(std::string_view directions);
/// What the keys say. They do nothing else meanwhile.
Controls fromKeys();

}  // namespace tw
