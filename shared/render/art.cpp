#include "shared/render/art.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <map>
#include <nlohmann/json.hpp>

#include "shared/definition/sections.hpp"

namespace tw {
namespace {

using Palette = std::array<std::optional<Colour>, 256>;

Colour readColour(const Field& field) {
  const std::string written = field.string();
  std::uint32_t value = 0;
  const char* end = written.data() + written.size();
  if ((written.size() != 7 && written.size() != 9) || written[0] != '#' ||
      std::from_chars(written.data() + 1, end, value, 16).ptr != end) {
    field.refuse("must be a colour, as #rrggbb or #rrggbbaa");
  }
  return written.size() == 7 ? rgb(value) : rgb(value >> 8, value & 0xff);
}

/// Letters of the palette, or a list of colours.
std::vector<Colour> readRow(const Field& field, const Palette& palette) {
  std::vector<Colour> row;
  if (field.json().is_array()) {
    for (const Field& colour : field.items()) row.push_back(readColour(colour));
    return row;
  }
  for (const char letter : field.symbols()) {
    const auto colour = palette[static_cast<unsigned char>(letter)];
    if (!colour) field.refuse('\'', letter, "' is not in the palette");
    row.push_back(*colour);
  }
  return row;
}

Image readSprite(const Field& field, const Palette& palette) {
  Image sprite;
  for (const Field& item : field.items(1, kMaxSpriteSize)) {
    const std::vector<Colour> row = readRow(item, palette);
    if (sprite.height++ == 0) sprite.width = static_cast<int>(row.size());
    if (row.empty() || std::ssize(row) != sprite.width || sprite.width > kMaxSpriteSize) {
      item.refuse("rows must be equally long, and at most ", kMaxSpriteSize, " pixels");
    }
    sprite.pixels.insert(sprite.pixels.end(), row.begin(), row.end());
  }
  return sprite;
}

void readConditions(const Game& game, const Field& field, bool negated, Layer& layer) {
  field.allowOnly("n ne e se s sw w nw");
  for (const auto& [compass, symbols] : field.members()) {
    const auto has = [&](char letter) { return compass.find(letter) == std::string::npos ? 0 : 1; };
    const TileSet tiles = readTileSet(game, symbols);
    layer.when.push_back({{has('s') - has('n'), has('e') - has('w')}, negated ? ~tiles : tiles});
  }
}

Layer readLayer(const Game& game, const Field& field, const std::map<std::string, Image>& sprites) {
  field.allowOnly("on draw if unless rows chance at mirror");
  Layer layer{.on = readTileSet(game, field["on"])};
  for (const Field& name : field["draw"].items(1)) {
    const auto sprite = sprites.find(name.string());
    if (sprite == sprites.end()) name.refuse("there is no sprite called '", name.string(), '\'');
    layer.variants.push_back(sprite->second);
  }
  if (const auto wanted = field.find("if")) readConditions(game, *wanted, false, layer);
  if (const auto unwanted = field.find("unless")) readConditions(game, *unwanted, true, layer);
  if (const auto rows = field.find("rows")) {
    layer.rows = {rows->items(2, 2)[0].integer(0, kMaxRows), rows->items(2, 2)[1].integer(0, kMaxRows)};
  }
  if (const auto chance = field.find("chance")) layer.chance = static_cast<float>(chance->number(0, 1));
  if (const auto at = field.find("at")) {
    layer.x = at->items(2, 2)[0].integer(-kMaxSpriteSize, kTileSize);
    layer.y = at->items(2, 2)[1].integer(-kMaxSpriteSize, kTileSize);
  }
  return layer;
}

Layer mirrored(Layer layer) {
  for (Condition& condition : layer.when) condition.offset.column = -condition.offset.column;
  for (Image& sprite : layer.variants) sprite = sprite.mirrored();
  layer.x = kTileSize - layer.x - layer.variants.front().width;
  return layer;
}

/// A square in a colour of its own, small if the tile is open, with its index in dots for those who
/// cannot tell the colours apart.
Layer plainBlock(const Game& game, int index) {
  constexpr std::array<std::uint32_t, 8> kColours{0xbbbbbb, 0x4477aa, 0xee6677, 0x228833,
                                                  0xccbb44, 0x66ccee, 0xaa3377, 0xee7733};
  const int inset = game.tiles[index].open ? 3 : 0;
  const int side = kTileSize - 2 * inset;
  Image block = Image::filled(side, side, rgb(0x22222a));
  block.fill(1, 1, side - 2, side - 2, rgb(kColours[index % kColours.size()]));
  for (int bit = 0; bit < 5; ++bit) {
    if ((index >> bit & 1) != 0)
      block.fill(side / 2 - 4 + bit % 3 * 3, side / 2 - 2 + bit / 3 * 3, 2, 2, rgb(0xffffff));
  }
  return {.on = TileSet{1} << index, .variants = {block}, .x = inset, .y = inset};
}

/// The start is a figure and the goal a flag, so that any level can be read at a glance.
Layer plainMark(const Game& game, int index) {
  Image mark = Image::filled(kTileSize, kTileSize, 0);
  const auto outlined = [&](int x, int y, int across, int down, std::uint32_t colour) {
    mark.fill(x - 1, y - 1, across + 2, down + 2, rgb(0x22222a));
    mark.fill(x, y, across, down, rgb(colour));
  };
  if (has(game.is.start, index)) {
    for (const int leg : {5, 9}) outlined(leg, 12, 2, 3, 0x4477aa);
    outlined(4, 7, 8, 4, 0x66ccee);
    outlined(6, 2, 4, 4, 0xffe9c9);
  } else {
    outlined(4, 2, 9, 5, 0xee3344);
    outlined(3, 1, 1, 14, 0xffffff);
  }
  return {.on = TileSet{1} << index, .variants = {mark}};
}

Art withPlainBlocks(const Game& game, Art art) {
  TileSet drawn = 0;
  for (const Layer& layer : art.layers) drawn |= std::has_single_bit(layer.on) ? layer.on : 0;
  for (int index = 1; index < game.tileCount(); ++index) {
    const bool mark = has(game.markTiles(), index);
    if ((drawn >> index & 1) == 0) art.layers.push_back((mark ? plainMark : plainBlock)(game, index));
  }
  return art;
}

}  // namespace

Art parseArt(const Definition& definition, std::string_view document, std::string_view source) {
  const Game& game = definition.game;
  const Field root = Field::parse(document, source, "art", 2);
  root.allowOnly("format version backdrop rowsInView palette layers sprites");
  const auto backdrop = root["backdrop"].items(2, 2);
  Art art{readColour(backdrop[0]) | rgb(0), readColour(backdrop[1]) | rgb(0), definition.rowsInView};
  if (const auto view = root.find("rowsInView")) art.rowsInView = view->integer(4, kMaxRows);

  Palette palette;
  palette['.'] = 0;
  for (const auto& [letter, colour] : root["palette"].members()) {
    if (letter.size() != 1) colour.refuse("a palette's keys are single characters");
    palette[static_cast<unsigned char>(letter[0])] = readColour(colour);
  }
  std::map<std::string, Image> sprites;
  for (const auto& [name, rows] : root["sprites"].members()) sprites[name] = readSprite(rows, palette);
  for (const Field& item : root["layers"].items(0, 256)) {
    art.layers.push_back(readLayer(game, item, sprites));
    if (item.flag("mirror")) art.layers.push_back(mirrored(art.layers.back()));
  }
  return withPlainBlocks(game, std::move(art));
}

Art plainArt(const Definition& definition) {
  return withPlainBlocks(definition.game, {kPlainBackdrop, kPlainBackdrop, definition.rowsInView});
}

const Layer& figureOf(const Game& game, const Art& art, char symbol) {
  // Every tile has a layer of its own, if only a plain block.
  return *std::ranges::find(art.layers, game.setOf(symbol), &Layer::on);
}

}  // namespace tw
