#include "shared/import/legend.hpp"

#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>

#include "shared/base/json.hpp"

namespace tw {
namespace {

/// A symbol's tags, without regard to case, hyphens and underscores.
class Tags {
 public:
  explicit Tags(const std::vector<std::string>& written) {
    for (const std::string& tag : written) tags_.push_back(plain(tag));
  }

  bool any(std::initializer_list<std::string_view> words) const {
    return std::ranges::any_of(
        words, [&](std::string_view word) { return std::ranges::count(tags_, plain(word)) > 0; });
  }

  /// Nothing if the tags do not say. "empty" does not: the VGLC has it for what lies outside Doom's walls.
  std::optional<bool> solid() const {
    if (any({"solid", "solidtop", "impassable", "unwalkable", "blocking"})) return true;
    if (any({"passable", "walkable"})) return false;
    if (any({"wall", "out of bounds", "void", "block", "obstacle", "ground", "rock", "stone", "brick",
             "platform"}))
      return true;
    return std::nullopt;
  }

 private:
  static std::string plain(std::string_view tag) {
    std::string words = lowerCase(trimmed(tag));
    std::ranges::replace_if(words, [](char letter) { return letter == '-' || letter == '_'; }, ' ');
    return words;
  }

  std::vector<std::string> tags_;
};

char tileFor(const Game& game, char symbol, const Tags& tags) {
  if (game.win.reach && tags.any({"exit", "goal", "finish"})) return game.goal.symbol;
  if (tags.any({"start", "spawn", "player", "entrance"}) && !tags.any({"enemy"})) return game.start.symbol;
  const std::optional<bool> stated = tags.solid();
  const bool solid = stated.value_or(false);
  // A legend calls a platform or a hazard solid, though the player can be inside one.
  const TileSet eitherWay = game.is.platform | game.is.hazard | game.is.lock | game.is.crate;
  if (game.hasTile(symbol) && (game.isOpen(symbol) != solid || game.among(eitherWay, symbol))) return symbol;
  for (const auto& [tag, tiles] : {std::pair{"solidtop", game.is.platform},
                                   {"hazard", game.is.hazard},
                                   {"ladder", game.is.ladder},
                                   {"rope", game.is.rope}}) {
    if (tiles != 0 && tags.any({tag})) return game.symbolsOf(tiles).front();
  }
  for (const Tile& tile : game.tiles) {
    if (tags.any({tile.name}) && stated != tile.open) return tile.symbol;
  }
  const auto alike = std::ranges::find(game.tiles, !solid, &Tile::open);
  if (alike == game.tiles.end())
    refuse("the legend's '", symbol, "' is solid, but no tile of ", game.title, " is");
  return alike->symbol;
}

}  // namespace

Alphabet Legend::alphabetFor(const Game& game) const {
  Alphabet alphabet = game.alphabet();
  for (const auto& [symbol, ofSymbol] : tags)
    alphabet.aliases.emplace_back(symbol, tileFor(game, symbol, Tags(ofSymbol)));
  return alphabet;
}

Legend parseLegend(std::string_view document, std::string_view source) {
  Legend legend;
  const Field tiles = Field::parse(document, source)["tiles"];
  for (const auto& [symbol, tags] : tiles.members()) {
    if (symbol.size() != 1 || std::isgraph(static_cast<unsigned char>(symbol[0])) == 0) {
      tags.refuse("a symbol must be one visible ASCII character");
    }
    legend.tags[symbol[0]] = tags.json().is_string() ? std::vector{tags.string()} : tags.strings();
  }
  if (legend.tags.empty()) tiles.refuse("lists no symbol");
  return legend;
}

std::string describeAliases(const Game& game, const Alphabet& alphabet) {
  std::vector<std::string> changes;
  for (const auto& [symbol, tile] : alphabet.aliases) {
    if (symbol != tile) changes.push_back(text('\'', symbol, "' as ", game.tile(tile).name, " (", tile, ')'));
  }
  return join(changes, ", ");
}

}  // namespace tw
