#include <set>

#include "shared/base/json.hpp"
#include "shared/import/tiled_export.hpp"
#include "shared/render/contact_sheet.hpp"
#include "tests/support/games.hpp"

namespace tw::test {
namespace {

Art artOf(const Game& game) {
  return parseArt(definitionOf(game), fileText(text("assets/games/", game.name, "/art.json")), "art.json");
}

std::vector<Colour> tileAt(const Image& image, Position at) {
  Image tile = Image::filled(kTileSize, kTileSize, 0);
  tile.draw(image, -at.column * kTileSize, -at.row * kTileSize);
  return tile.pixels;
}

}  // namespace

TEST_CASE("every tile looks different, with art or without") {
  for (const Game* game : {&mario(), &cave()}) {
    for (const Art& art : {artOf(*game), plainArt(definitionOf(*game))}) {
      std::set<std::vector<Colour>> looks;
      for (const Tile& tile : game->tiles)
        looks.insert(render(*game, art, Level::filled(1, 1, tile.symbol)).pixels);
      CHECK(looks.size() == game->tiles.size());
    }
  }
}

TEST_CASE("ground joins up: only its surface has grass") {
  const Image image = render(mario(), artOf(mario()), levelOf({"-", "X", "X"}));
  const auto green = [&](int row) {
    const Colour colour = image.at(8, row * kTileSize + 2);
    return (colour >> 8 & 0xff) > (colour & 0xff);
  };
  CHECK(green(1));
  CHECK_FALSE(green(2));
}

TEST_CASE("strips of a wide level join without a seam") {
  const Level level = examplesOf(mario()).front();
  const Art art = artOf(mario());
  Judge judge(mario());
  const Overlay overlay = routeOverlay(judge, level);
  const Image whole = render(mario(), art, level, overlay);
  Image joined = Image::filled(whole.width, whole.height, 0);
  for (int first = 0; first < level.columns; first += 8)
    joined.draw(render(mario(), art, level, overlay, {0, level.rows - 1}, {first, first + 7}),
                first * kTileSize, 0);
  CHECK(joined.pixels == whole.pixels);
  CHECK(whole.pixels != render(mario(), art, level).pixels);
}

TEST_CASE("a Tiled map holds the level's symbols and its picture") {
  const Level& level = smallCorpus(mario())[2].levels[0];
  const Art art = artOf(mario());
  const TiledMap map = exportTiled(mario(), art, {&level, 1}, "tiles.png");
  const Image picture = render(mario(), art, level);
  const Field root = Field::parse(map.json, "map");
  const Field tileset = root["tilesets"].items()[0];
  const int columns = tileset["columns"].integer(1, 999);
  const auto tiles = tileset["tiles"].items();
  const auto scenery = root["layers"].items()[0]["data"].items();
  const auto others = root["layers"].items()[1]["data"].items();
  for (int i = 0; i < level.size(); ++i) {
    const int id = scenery[i].integer(0, 999) + others[i].integer(0, 999) - 1;
    REQUIRE(tiles[id]["properties"].items()[0]["value"].string() == text(level.tiles[i]));
    REQUIRE(tileAt(map.tileset, {id / columns, id % columns}) == tileAt(picture, level.position(i)));
  }
}

}  // namespace tw::test
