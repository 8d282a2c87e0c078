// Reads back a map that `export` wrote, after any editing in Tiled.
#pragma once

#include "shared/level/level_text.hpp"

namespace tw {

/// The object layer whose rectangles frame the levels. A map without it is one level.
constexpr std::string_view kFramesLayer = "levels";

constexpr std::size_t kMaxMapBytes = 8 << 20;

/// Each cell is the "symbol" of its topmost tile, where Tiled shows it, or empty where it has none.
std::vector<Level> readTiledMap(std::string_view document, const Alphabet& alphabet, std::string_view source);

}  // namespace tw
