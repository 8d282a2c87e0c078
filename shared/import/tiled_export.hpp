// Levels as a map for the Tiled editor.
#pragma once

#include "shared/render/art.hpp"

namespace tw {

struct TiledMap {
  std::string json;
  Image tileset;  // to be saved beside the map, under the name given
};

/// Draws as renderContactSheet does. Empty tiles are in the layer "scenery" and all others in "level"; each
/// tile of the embedded tileset has the properties "symbol" and "solid". Several levels are framed by
/// rectangles. Refuses a map that is too large to be read back.
TiledMap exportTiled(const Game& game, const Art& art, std::span<const Level> levels,
                     std::string_view tilesetFile);

}  // namespace tw
