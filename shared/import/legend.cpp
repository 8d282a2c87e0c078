#include "shared/import/legend.hpp"

#include <algorithm>
#include <cctype>

#include "shared/base/json.hpp"

namespace tw {
namespace {

char tileFor(const Game& game, char symbol, const std::vector<std::string>& tags) {
  const auto tagged = [&](std::string_view tag) { return std::ranges::find(tags, tag) != tags.end(); };
  const bool solid = tagged("solid") || tagged("solidtop");
  if (game.hasTile(symbol) && game.isOpen(symbol) != solid) return symbol;
  const auto named = std::ranges::find_if(game.tiles, tagged, &Tile::name);
  if (named != game.tiles.end()) return named->symbol;
  const auto alike = std::ranges::find(game.tiles, !solid, &Tile::open);
  if (alike == game.tiles.end())
    refuse("the legend's '", symbol, "' is solid, but no tile of ", game.title, " is");
  return alike->symbol;
}

}  // namespace

Alphabet Legend::alphabetFor(const Game& game) const {
  Alphabet alphabet = game.alphabet();
  for (const auto& [symbol, ofSymbol] : tags)
    alphabet.aliases.emplace_back(symbol, tileFor(game, symbol, ofSymbol));
  return alphabet;
}

Legend parseLegend(std::string_view document, std::string_view source) {
  Legend legend;
  const Field tiles = Field::parse(document, source)["tiles"];
  for (const auto& [symbol, tags] : tiles.members()) {
    if (symbol.size() != 1 || std::isgraph(static_cast<unsigned char>(symbol[0])) == 0) {
      tags.refuse("a symbol must be one visible ASCII character");
    }
    legend.tags[symbol[0]] = tags.strings();
  }
  if (legend.tags.empty()) tiles.refuse("lists no symbol");
  return legend;
}

std::string describeAliases(const Game& game, const Alphabet& alphabet) {
  std::vector<std::string> changes;
  for (const auto& [symbol, tile] : alphabet.aliases) {
    if (symbol != tile)
      changes.push_back(text('\'', symbol, "' as ", game.tiles[game.indexOf(tile)].name, " (", tile, ')'));
  }
  return join(changes, ", ");
}

}  // namespace tw
