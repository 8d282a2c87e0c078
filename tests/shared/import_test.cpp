#include <algorithm>
#include <nlohmann/json.hpp>

#include "shared/base/bytes.hpp"
#include "shared/import/legend.hpp"
#include "shared/import/level_file.hpp"
#include "shared/import/marks.hpp"
#include "shared/import/sprite_sheet.hpp"
#include "shared/import/tiled_export.hpp"
#include "shared/render/contact_sheet.hpp"
#include "tests/support/games.hpp"

namespace tw::test {
namespace {

const Game& tower() {
  static const Game game = parseGame(gameText("tower"), "tower");
  return game;
}

std::vector<Level> read(std::string_view content) {
  return levelsOf(readLevelFile(content, mario().alphabet(), "f"));
}

Json mapOf(const std::vector<Level>& levels) {
  return Json::parse(exportTiled(mario(), plainArt(definitionOf(mario())), levels, "tiles.png").json);
}

Level withoutMarks(Level level) {
  std::ranges::replace_if(level.tiles, [](char symbol) { return symbol == '{' || symbol == '}'; }, '-');
  return level;
}

}  // namespace

TEST_CASE("levels of any sizes come back from a Tiled map, gzipped or not") {
  Random random(3);
  std::vector<Level> levels;
  for (int count = 1; count < 8; ++count) {
    levels.push_back(noiseLevel(mario(), random));
    CHECK(read(mapOf(levels).dump()) == levels);
    CHECK(read(text("```json\n", mapOf(levels).dump(), "\n```\n")) == levels);
    CHECK(read(gzip("\xef\xbb\xbf" + mapOf(levels).dump(2))) == levels);
  }
}

TEST_CASE("edits in Tiled are read, or refused with their place") {
  const Level level = levelOf({"{-}", "XXX"});
  Json map = mapOf({level, level});
  Json& cells = map["layers"][1]["data"];
  const int ground = map["width"];
  cells[1] = cells[ground].get<std::uint32_t>() | 0x80000000;  // painted, and flipped
  cells[ground + 1] = 0;                                       // erased
  CHECK(read(map.dump()) == std::vector{levelOf({"{X}", "X-X"}), level});

  const auto edited = [&](const char* pointer, const Json& value) {
    auto copy = nlohmann::json::parse(map.dump());
    copy[nlohmann::json::json_pointer(pointer)] = nlohmann::json::parse(value.dump());
    return read(copy.dump());
  };
  CHECK(edited("/layers/0/visible", false) == read(map.dump()));
  CHECK(edited("/layers/1", {{"type", "group"}, {"layers", Json::array({map["layers"][1]})}}) ==
        read(map.dump()));
  CHECK_REFUSED(edited("/layers/1/visible", false), "layers[1]: is hidden");
  CHECK_REFUSED(edited("/layers/1/data/2", 30), "column 2, row 0 has no property 'symbol'");
  CHECK_REFUSED(edited("/layers/2/objects/0/width", 32), "column 2, row 0 is outside every rectangle");
  CHECK_REFUSED(edited("/layers/2/objects/1", map["layers"][2]["objects"][0]), "overlaps");
  CHECK_REFUSED(edited("/layers/2/objects/0/x", -16), "inside the map");
  CHECK_REFUSED(edited("/layers/1/data", "AAAA"), "set Tile Layer Format to CSV");
  CHECK_REFUSED(edited("/tilesets/0/source", "tiles.tsx"), "Embed Tileset");
  CHECK_REFUSED(edited("/orientation", "hexagonal"), "only an orthogonal map");
  CHECK_REFUSED(edited("/layers/1/opacity", 0), "is hidden");
  CHECK_REFUSED(edited("/layers/1/offsetx", 8),
                "an offset of 8.0, 0.0 pixels moves the tile at column 0, row 0 between");
  CHECK_REFUSED(edited("/tilesets/0/tileoffset", {{"x", 0}, {"y", -16}}), "off the map");
  CHECK_REFUSED(edited("/layers/2/objects/0/rotation", 90), "is rotated");
  CHECK_REFUSED(edited("/infinite", true), "untick Infinite");
  CHECK_REFUSED(edited("/tilesets/0/tiles/0/properties/0/value", "2"),
                "'2', which is not one of this game's");
  CHECK_REFUSED(read("<?xml version=\"1.0\"?>"), "save the map as JSON");
  CHECK_REFUSED(read(gameText("cave")), "not a Tiled map");
}

TEST_CASE("a layer is read where its offset and its group's put it") {
  Json map = mapOf({levelOf({"X--", "---"})});
  map["layers"][1]["offsetx"] = 32;
  map["layers"][1] = {{"type", "group"}, {"offsety", 16}, {"layers", Json::array({map["layers"][1]})}};
  CHECK(read(map.dump()) == std::vector{levelOf({"---", "--X"})});
}

TEST_CASE("a map of very many levels is read back, or is not written") {
  const std::vector many(21000, levelOf({"{}"}));
  CHECK(read(exportTiled(mario(), plainArt(definitionOf(mario())), many, "tiles.png").json) == many);
  CHECK_REFUSED(
      exportTiled(mario(), plainArt(definitionOf(mario())), std::vector(100000, levelOf({"X"})), "tiles.png"),
      "could not be read back");
}

TEST_CASE("a legend's walls are solid, and its start and exit are the marks") {
  const Legend legend =
      parseLegend(R"({"tiles": {"W": ["Wall"], "-": ["empty", "out-of-bounds"], "G": ["ground", "walkable"],
      "F": ["solid", "floor"], "<": ["start", "walkable"], ">": ["exit", "activatable"], "T": "treasure"}})",
                  "legend");
  CHECK(readLevels("W-GF<>T", legend.alphabetFor(cave()), "f").front().tiles == "XX-X{}2");
}

TEST_CASE("a legend maps symbols by name, then by whether they are solid") {
  const Legend legend = parseLegend(R"({"tiles": {"?": ["solid", "question block"], "E": ["enemy"],
      "T": ["solidtop", "passable"], "S": ["spring"], "X": ["solid"]}})",
                                    "legend");
  const Alphabet alphabet = legend.alphabetFor(mario());
  CHECK(readLevels("?ETSX", alphabet, "f").front().tiles == "Q-X-X");
  CHECK(describeAliases(mario(), alphabet) ==
        "'?' as question block (Q), 'E' as sky (-), 'S' as sky (-), 'T' as ground (X)");
  CHECK_REFUSED(readLevels("--o", alphabet, "f"), "f:1:3: 'o' is not one");
  CHECK_REFUSED(parseLegend(R"({"tiles": {"ab": []}})", "legend"), "tiles.ab: a symbol must be one");
}

TEST_CASE("missing marks are placed so that the level is playable") {
  for (const Game* game : {&mario(), &cave(), &tower()}) {
    Judge judge(*game);
    const std::vector<Level> levels = game == &tower() ? examplesOf(tower()) : smallCorpus(*game)[0].levels;
    const auto playable = std::ranges::count_if(levels, [&](const Level& level) {
      CHECK(withMarks(*game, level) == level);
      const Level marked = withMarks(*game, withoutMarks(level));
      CHECK(withoutMarks(marked) == withoutMarks(level));
      CHECK_FALSE(lacksMarks(*game, marked));
      return judge(marked).playable();
    });
    CHECK(playable >= 0.9 * std::ssize(levels));
  }
  const Level climb = withMarks(tower(), withoutMarks(examplesOf(tower()).front()));
  CHECK(climb.find('{').front().row == 18);
  CHECK(climb.find('}').front().row == 3);
  CHECK(lacksMarks(mario(), withMarks(mario(), levelOf({"XX", "X-"}))));
}

TEST_CASE("in a game that runs from right to left, the start keeps its distance from the right edge") {
  Game leftwards = mario();
  std::swap(leftwards.start.columns, leftwards.goal.columns);
  Level wide = Level::filled(2, 100, '-');
  wide.fill({1, 0}, {1, 99}, 'X');
  const Level marked = withMarks(leftwards, wide);
  CHECK(marked.find('{').front().column == 97);
  CHECK(marked.find('}').front().column == 2);
}

TEST_CASE("a sprite sheet's squares are the tiles, over the empty one") {
  Image sheet = Image::filled(3 * 8, 8, 0);
  sheet.fill(0, 0, 8, 8, rgb(0x0000ff));
  sheet.fill(8, 0, 4, 8, rgb(0xff0000));
  const Art art = parseArt(definitionOf(cave()), sheetArtText(cave(), sheet, "sprites.png"), "art");
  const Image picture = render(cave(), art, levelOf({"X2"}));
  CHECK(picture.at(7, 15) == rgb(0xff0000));
  CHECK(picture.at(8, 0) == rgb(0x0000ff));
  CHECK(picture.at(24, 2) == render(cave(), plainArt(definitionOf(cave())), levelOf({"X2"})).at(24, 2));
  CHECK_REFUSED(sheetArtText(cave(), Image::filled(20, 8, 0), "sprites.png"), "one row of up to 5 squares");
}

}  // namespace tw::test
