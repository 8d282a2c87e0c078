// Many levels side by side, as a picture or as a map for the Tiled editor.
#pragma once

#include "shared/render/render.hpp"

namespace tw {

constexpr double kMaxSheetPixels = 128e6;

/// Levels in a grid with one tile between them. Refuses a picture past kMaxSheetPixels.
Image renderSheet(const Game& game, const Art& art, std::span<const Level> levels, bool withRoutes,
                  int scale = 1);

struct TiledMap {
  std::string json;
  Image tileset;  // to be saved beside the map, under the name given
};

/// Draws as renderSheet does. Empty tiles are in the layer "scenery" and all others in "level"; each
/// tile of the embedded tileset has the properties "symbol" and "solid". Several levels are framed by
/// rectangles. Refuses a map that is too large to be read back.
TiledMap exportTiled(const Game& game, const Art& art, std::span<const Level> levels,
                     std::string_view tilesetFile);

}  // namespace tw
