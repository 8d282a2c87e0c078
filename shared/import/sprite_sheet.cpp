#include "shared/import/sprite_sheet.hpp"

#include <cstdio>
#include <nlohmann/json.hpp>

#include "shared/base/json.hpp"

namespace tw {
namespace {

std::string colourText(Colour colour) {
  std::array<char, 10> digits{};
  std::snprintf(digits.data(), digits.size(), "#%02x%02x%02x%02x", colour & 0xff, colour >> 8 & 0xff,
                colour >> 16 & 0xff, colour >> 24);
  return digits.data();
}

/// Null for a square that is all clear.
Json spriteOf(const Image& sheet, int square) {
  const auto scaled = [&](int pixel) { return (2 * pixel + 1) * sheet.height / (2 * kTileSize); };
  Json rows;
  bool clear = true;
  for (int y = 0; y < kTileSize; ++y) {
    for (int x = 0; x < kTileSize; ++x) {
      const Colour colour = sheet.at(square * sheet.height + scaled(x), scaled(y));
      clear &= colour >> 24 == 0;
      rows[y].push_back(colourText(colour));
    }
  }
  return clear ? Json() : rows;
}

}  // namespace

std::string sheetArtText(const Game& game, const Image& sheet, std::string_view source) {
  const int squares = sheet.width / sheet.height;
  if (sheet.width % sheet.height != 0 || squares > game.tileCount()) {
    refuse(source, ": is ", sheet.width, " x ", sheet.height, " pixels, but a sheet is one row of up to ",
           game.tileCount(), " squares, for the tiles ", join(game.alphabet().symbols, " "));
  }
  const std::string backdrop = colourText(kPlainBackdrop);
  Json art{{"format", "tilewright-art"},
           {"version", 1},
           {"backdrop", Json::array({backdrop, backdrop})},
           {"palette", Json::object()},
           {"layers", Json::array()},
           {"sprites", Json::object()}};
  for (int square = 0; square < squares; ++square) {
    const Json sprite = spriteOf(sheet, square);
    if (sprite.is_null()) continue;
    const std::string symbol = text(game.tiles[square].symbol);
    art["sprites"][symbol] = sprite;
    art["layers"].push_back(
        {{"on", square == 0 ? game.alphabet().symbols : symbol}, {"draw", Json::array({symbol})}});
  }
  return art.dump();
}

}  // namespace tw
