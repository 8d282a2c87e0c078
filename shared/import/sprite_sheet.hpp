// A sprite sheet is one row of squares, in the order of the game's tiles.
#pragma once

#include "shared/render/art.hpp"

namespace tw {

/// The art.json that draws each tile as its square, over that of the empty tile. Squares of any size are
/// scaled to a tile's. A clear or missing square leaves its tile a plain block.
std::string sheetArtText(const Game& game, const Image& sheet, std::string_view source);

}  // namespace tw
