#include "shared/render/sheet.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "shared/base/json.hpp"
#include "shared/import/tiled_map.hpp"

namespace tw {
namespace {

constexpr int kTilesetColumns = 32;

/// Where each level goes, in tiles.
struct Layout {
  int cellRows = 0;
  int cellColumns = 0;
  int across = 1;
  int rows = 0;
  int columns = 0;

  Layout(std::span<const Level> levels, int scale) {
    for (const Level& level : levels) {
      cellRows = std::max(cellRows, level.rows + 1);
      cellColumns = std::max(cellColumns, level.columns + 1);
    }
    const int count = static_cast<int>(levels.size());
    if (count == 0) refuse("there is no level to draw");
    if (1.0 * count * cellRows * cellColumns * std::pow(kTileSize * scale, 2) > kMaxSheetPixels) {
      refuse("a picture of ", counted(count, "level"),
             " would pass the limit of 128 megapixels; draw fewer, or smaller");
    }
    across = std::clamp(static_cast<int>(std::sqrt(2.0 * count * cellRows / cellColumns)), 1, count);
    rows = (count + across - 1) / across * cellRows - 1;
    columns = across * cellColumns - 1;
  }

  Position corner(int number) const { return {number / across * cellRows, number % across * cellColumns}; }
};

Image tileOf(const Image& picture, Position at) {
  Image tile = Image::filled(kTileSize, kTileSize, 0);
  tile.draw(picture, -at.column * kTileSize, -at.row * kTileSize);
  return tile;
}

Json tileLayer(int id, std::string_view name, const Layout& layout, const std::vector<int>& tiles) {
  return {{"id", id},
          {"name", name},
          {"type", "tilelayer"},
          {"x", 0},
          {"y", 0},
          {"width", layout.columns},
          {"height", layout.rows},
          {"opacity", 1},
          {"visible", true},
          {"data", tiles}};
}

/// Rectangles that tell the levels apart, whatever is later erased or painted between them.
Json framesLayer(int id, const Layout& layout, std::span<const Level> levels) {
  Json frames;
  for (int i = 0; i < std::ssize(levels); ++i) {
    frames.push_back({{"id", i + 1},
                      {"name", text("level ", i)},
                      {"x", layout.corner(i).column * kTileSize},
                      {"y", layout.corner(i).row * kTileSize},
                      {"width", levels[i].columns * kTileSize},
                      {"height", levels[i].rows * kTileSize},
                      {"visible", true}});
  }
  return {{"id", id}, {"name", kFramesLayer}, {"type", "objectgroup"}, {"x", 0},
          {"y", 0},   {"opacity", 1},         {"visible", true},       {"objects", frames}};
}

void checkReadable(std::string_view json, std::size_t levels) {
  const std::string name = text("a map of ", counted(static_cast<std::int64_t>(levels), "level"),
                                " could not be read back, so export fewer");
  if (json.size() > kMaxMapBytes)
    refuse(name, ": it is larger than the limit of ", kMaxMapBytes >> 20, " MB");
  // No smaller document reaches a limit of the JSON reader.
  if (json.size() > kMaxMapBytes / 2) Field::parse(json, name);
}

}  // namespace

Image renderSheet(const Game& game, const Art& art, std::span<const Level> levels, bool withRoutes,
                  int scale) {
  const Layout layout(levels, scale);
  Image sheet = Image::filled(layout.columns * kTileSize, layout.rows * kTileSize, 0);
  Judge judge(game);
  for (int i = 0; i < std::ssize(levels); ++i) {
    const Overlay overlay = withRoutes ? routeOverlay(judge, levels[i]) : Overlay{};
    sheet.draw(render(game, art, levels[i], overlay), layout.corner(i).column * kTileSize,
               layout.corner(i).row * kTileSize);
  }
  if (scale > 1) return sheet.enlarged(scale);
  return sheet;
}

TiledMap exportTiled(const Game& game, const Art& art, std::span<const Level> levels,
                     std::string_view tilesetFile) {
  const Layout layout(levels, 1);
  // The art joins tiles to their neighbours, so the tileset holds each look that a tile has in these levels.
  std::map<std::pair<char, std::vector<Colour>>, int> ids;
  std::vector<int> scenery(static_cast<std::size_t>(layout.rows) * layout.columns);
  std::vector<int> others = scenery;
  for (int i = 0; i < std::ssize(levels); ++i) {
    const Level& level = levels[i];
    const Image picture = render(game, art, level);
    for (int cell = 0; cell < level.size(); ++cell) {
      const char symbol = level.tiles[cell];
      const int id =
          ids.try_emplace({symbol, tileOf(picture, level.position(cell)).pixels}, ids.size()).first->second;
      const Position at = layout.corner(i) + level.position(cell);
      (symbol == game.empty() ? scenery : others)[at.row * layout.columns + at.column] = id + 1;
    }
  }

  const int tilesetRows = (static_cast<int>(ids.size()) + kTilesetColumns - 1) / kTilesetColumns;
  Image tileset = Image::filled(kTilesetColumns * kTileSize, tilesetRows * kTileSize, 0);
  std::vector<Json> tiles(ids.size());
  for (const auto& [look, id] : ids) {
    tileset.draw({kTileSize, kTileSize, look.second}, id % kTilesetColumns * kTileSize,
                 id / kTilesetColumns * kTileSize);
    const Json symbol{{"name", "symbol"}, {"type", "string"}, {"value", text(look.first)}};
    const Json solid{{"name", "solid"}, {"type", "bool"}, {"value", !game.isOpen(look.first)}};
    tiles[id] = {{"id", id}, {"properties", {symbol, solid}}};
  }
  const Json embedded{{"firstgid", 1},
                      {"name", game.name},
                      {"image", tilesetFile},
                      {"imagewidth", tileset.width},
                      {"imageheight", tileset.height},
                      {"tilewidth", kTileSize},
                      {"tileheight", kTileSize},
                      {"columns", kTilesetColumns},
                      {"tilecount", kTilesetColumns * tilesetRows},
                      {"margin", 0},
                      {"spacing", 0},
                      {"tiles", tiles}};
  Json map{{"type", "map"},
           {"version", "1.8"},
           {"orientation", "orthogonal"},
           {"renderorder", "right-down"},
           {"infinite", false},
           {"width", layout.columns},
           {"height", layout.rows},
           {"tilewidth", kTileSize},
           {"tileheight", kTileSize},
           {"nextlayerid", 4},
           {"nextobjectid", levels.size() + 1},
           {"tilesets", Json::array({embedded})},
           {"layers", {tileLayer(1, "scenery", layout, scenery), tileLayer(2, "level", layout, others)}}};
  if (levels.size() > 1) map["layers"].push_back(framesLayer(3, layout, levels));
  std::string json = map.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
  checkReadable(json, levels.size());
  return {std::move(json), std::move(tileset)};
}

}  // namespace tw
