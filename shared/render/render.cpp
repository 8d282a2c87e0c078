#include "shared/render/render.hpp"

#include <algorithm>

#include "shared/base/random.hpp"

namespace tw {
namespace {

bool holds(const Game& game, const Level& level, Position at, const Condition& condition) {
  const Position beside{std::clamp(at.row + condition.offset.row, 0, level.rows - 1),
                        std::clamp(at.column + condition.offset.column, 0, level.columns - 1)};
  return (condition.tiles & game.setOf(level[beside])) != 0;
}

void drawLayers(Image& image, const Game& game, const Art& art, const Level& level, Range rows, Range columns,
                bool terrainOnly) {
  // Scenery differs between levels, yet stays put while tiles are edited.
  const auto markAt = [&](const Mark& mark) {
    return static_cast<std::uint32_t>(level.tiles.find(mark.symbol));
  };
  std::uint64_t scenery = Random(markAt(game.start), markAt(game.goal)).next();
  constexpr int kOverhang = kMaxSpriteSize / kTileSize;
  const Range near{std::max(0, columns.first - kOverhang - 1),
                   std::min(level.columns - 1, columns.last + kOverhang)};
  // Most layers are for a tile that most rows lack.
  std::vector<TileSet> inRow(level.rows);
  for (int row = 0; row < level.rows; ++row) {
    for (int column = near.first; column <= near.last; ++column)
      inRow[row] |= game.setOf(level[{row, column}]);
  }
  for (const Layer& layer : art.layers) {
    ++scenery;
    TileSet on = layer.on;
    for (const char symbol : game.symbolsOf(terrainOnly ? game.movable() : 0))
      on = game.among(layer.on, game.beneath(symbol)) ? on | game.setOf(symbol) : on & ~game.setOf(symbol);
    for (int row = std::max(0, rows.first - kOverhang);
         row <= std::min(level.rows - 1, rows.last + kOverhang); ++row) {
      if ((inRow[row] & on) == 0 || !layer.rows.contains(level.rows - 1 - row)) continue;
      for (Position at{row, near.first}; at.column <= near.last; ++at.column) {
        if (!game.among(on, level[at]) ||
            !std::ranges::all_of(layer.when, [&](const Condition& c) { return holds(game, level, at, c); })) {
          continue;
        }
        Random random(scenery, level.index(at));
        if (random.uniform() >= layer.chance) continue;
        image.draw(layer.variants[random.below(std::ssize(layer.variants))],
                   (at.column - columns.first) * kTileSize + layer.x,
                   (row - rows.first) * kTileSize + layer.y);
      }
    }
  }
}

/// Dots along the path. The ends stay clear, so that the start and the goal can be seen.
void drawPath(Image& image, std::span<const Move> path, Position corner) {
  std::vector<Position> tiles;
  for (const Move& move : path)
    tiles.insert(tiles.end(), move.tiles.begin() + (tiles.empty() ? 0 : 1), move.tiles.end());
  const auto dot = [&](int x, int y) {
    x += kTileSize / 2 - corner.column * kTileSize;
    y += kTileSize / 2 - corner.row * kTileSize;
    image.fill(x - 2, y - 3, 4, 6, rgb(0x2a1c3c));
    image.fill(x - 3, y - 2, 6, 4, rgb(0x2a1c3c));
    image.fill(x - 2, y - 2, 4, 4, rgb(0xfff4b8));
  };
  for (std::size_t i = 1; i + 1 < tiles.size(); ++i) {
    // A dot is pulled towards its neighbours, which rounds the staircase of a jump into an arc.
    const bool wrapping = std::abs(tiles[i + 1].column - tiles[i - 1].column) > 4;
    const Position around =
        tiles[i] + tiles[i] + (wrapping ? tiles[i] + tiles[i] : tiles[i - 1] + tiles[i + 1]);
    dot(around.column * kTileSize / 4, around.row * kTileSize / 4);
  }
}

void drawOverlay(Image& image, const Overlay& overlay, Position corner) {
  // Hatched as well as tinted, so that the region does not depend on telling colours apart.
  static const Image hatching = [] {
    Image tile = Image::filled(kTileSize, kTileSize, 0);
    for (int i = 0; i < kTileSize * kTileSize; ++i) {
      tile.pixels[i] = rgb(0xff4f7b, (i / kTileSize + i % kTileSize) % 8 == 0 ? 150 : 48);
    }
    return tile;
  }();
  const auto left = [&](Position at) { return (at.column - corner.column) * kTileSize; };
  const auto top = [&](Position at) { return (at.row - corner.row) * kTileSize; };
  for (const Position at : overlay.reachable) image.draw(hatching, left(at), top(at));
  drawPath(image, overlay.path, corner);
  for (const Position at : overlay.outlined) {
    for (const int inset : {0, 1}) {
      const Colour colour = inset == 0 ? rgb(0xffffff) : rgb(0xe0218a);
      const int side = kTileSize - 2 * inset;
      for (const int across : {0, side - 1}) {
        image.fill(left(at) + inset, top(at) + inset + across, side, 1, colour);
        image.fill(left(at) + inset + across, top(at) + inset, 1, side, colour);
      }
    }
  }
}

}  // namespace

Overlay routeOverlay(Judge& judge, const Level& level) {
  judge(level);
  return {.path = judge.solution(), .reachable = judge.reachable()};
}

Range framing(const Art& art, const Level& level) {
  const int height = std::min(art.rowsInView, level.rows);
  int first = 0;
  int last = level.rows - 1;
  while (first < last && level.row(first) == level.row(0)) ++first;
  while (last > first && level.row(last) == level.row(level.rows - 1)) --last;
  // More sky than earth, since that is where the player goes.
  const int top = std::clamp((first + last) / 2 - height * 5 / 8, 0, level.rows - height);
  return {top, top + height - 1};
}

Image render(const Game& game, const Art& art, const Level& level, const Overlay& overlay, Range rows,
             Range columns) {
  Image image{(columns.last - columns.first + 1) * kTileSize, (rows.last - rows.first + 1) * kTileSize};
  image.pixels.reserve(static_cast<std::size_t>(image.width) * image.height);
  for (int y = 0; y < image.height; ++y) {
    constexpr int kBand = kTileSize / 2;
    const Colour depth = y / kBand * kBand * 255 / image.height;
    image.pixels.insert(image.pixels.end(), image.width,
                        blend(art.top, (art.bottom & 0xffffff) | depth << 24));
  }
  drawLayers(image, game, art, level, rows, columns, overlay.terrainOnly);
  drawOverlay(image, overlay, {rows.first, columns.first});
  return image;
}

Image render(const Game& game, const Art& art, const Level& level, const Overlay& overlay) {
  return render(game, art, level, overlay, {0, level.rows - 1}, {0, level.columns - 1});
}

}  // namespace tw
