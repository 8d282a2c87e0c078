#pragma once

#include "web/app/library.hpp"

namespace tw {

/// A switch for each measure that the model aims for, and sliders for those that are on.
void targetControls(const GameEntry& entry, const ModelEntry& model, Request& request);
/// For a level that is longer than the game's.
void curveControl(const Game& game, const ModelEntry& model, Request& request);

}  // namespace tw
