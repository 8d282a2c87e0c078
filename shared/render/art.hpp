// A game's look, read from its art.json: sprites, and layers that say where each is drawn. Layers
// look at a tile's neighbours, which is how ground and walls join up.
#pragma once

#include "shared/definition/game_file.hpp"
#include "shared/render/image.hpp"

namespace tw {

constexpr int kTileSize = 16;
constexpr Colour kPlainBackdrop = rgb(0xe8ecf2);
constexpr int kMaxSpriteSize = 8 * kTileSize;

/// A neighbour that must be one of `tiles`. Beyond the edge, the nearest tile inside stands in.
struct Condition {
  Position offset;
  TileSet tiles = 0;
};

struct Layer {
  TileSet on = 0;
  std::vector<Condition> when;
  Range rows{0, kMaxRows};  // counted from the bottom
  float chance = 1;
  std::vector<Image> variants;
  int x = 0;  // of the sprite's corner from the tile's, in pixels
  int y = 0;
};

struct Art {
  Colour top = 0;  // the backdrop fades from top to bottom
  Colour bottom = 0;
  int rowsInView = kMaxRows;  // of a small picture, where a level is mostly sky and earth
  std::vector<Layer> layers;  // from back to front
};

/// Tiles with no layer of their own get a plain block.
Art parseArt(const Definition& definition, std::string_view document, std::string_view source);
/// Plain blocks only.
Art plainArt(const Definition& definition);

/// The first layer that is a tile's own, which is how the tile looks when it moves.
const Layer& figureOf(const Game& game, const Art& art, char symbol);

}  // namespace tw
