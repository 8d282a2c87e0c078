// The player's controls: keys, and on a touch screen pads as well.
#pragma once

#include "shared/sim/simulation.hpp"
#include "web/platform/window.hpp"

namespace tw {

/// The height that gamepad() takes.
float gamepadHeight();
/// Draws the pads, or a line about the keys, and returns what is held.
Controls gamepad(const Window& window, bool gravity);

}  // namespace tw
