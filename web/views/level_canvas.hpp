#pragma once

#include "web/app/app.hpp"

namespace tw {

/// The level at the state's zoom, in at most `height`, painted by mouse, finger, or arrow keys and Space.
void showCanvas(App& app, const LevelScreen& screen, float height);

}  // namespace tw
