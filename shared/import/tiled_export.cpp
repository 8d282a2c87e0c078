#include "shared/import/tiled_export.hpp"

#include <map>
#include <nlohmann/json.hpp>

#include "shared/base/json.hpp"
#include "shared/import/tiled_map.hpp"
#include "shared/render/contact_sheet.hpp"

namespace tw {
namespace {

constexpr int kTilesetColumns = 32;

Image pictureOfTile(const Image& picture, Position at) {
  Image tile = Image::filled(kTileSize, kTileSize, 0);
  tile.draw(picture, -at.column * kTileSize, -at.row * kTileSize);
  return tile;
}

Json tileLayer(int id, std::string_view name, const SheetLayout& layout, const std::vector<int>& tiles) {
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
Json framesLayer(int id, const SheetLayout& layout, std::span<const Level> levels) {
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

TiledMap exportTiled(const Game& game, const Art& art, std::span<const Level> levels,
                     std::string_view tilesetFile) {
  const SheetLayout layout(levels, 1);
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
          ids.try_emplace({symbol, pictureOfTile(picture, level.position(cell)).pixels}, ids.size())
              .first->second;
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
