#include <algorithm>

#include "shared/definition/sections.hpp"

namespace tw {
namespace {

struct Behaviour {
  std::string_view key;
  TileSet Behaviours::* tiles;
  bool open;
};

constexpr Behaviour kBehaviours[]{
    {"hazard", &Behaviours::hazard, true}, {"platform", &Behaviours::platform, true},
    {"ladder", &Behaviours::ladder, true}, {"rope", &Behaviours::rope, true},
    {"pickup", &Behaviours::pickup, true}, {"enemy", &Behaviours::enemy, true},
    {"target", &Behaviours::target, true}, {"spring", &Behaviours::spring, false},
    {"crate", &Behaviours::crate, false},  {"diggable", &Behaviours::diggable, false},
};

void addTile(Game& game, const Field& item) {
  const std::string symbol = item["symbol"].string();
  if (symbol.size() != 1 || std::isgraph(static_cast<unsigned char>(symbol[0])) == 0 || symbol[0] == ';')
    item["symbol"].refuse("must be one visible ASCII character other than ;");
  if (std::ranges::count(game.tiles, symbol[0], &Tile::symbol) > 0)
    item.refuse("repeats the symbol ", symbol);
  game.indexOfSymbol[static_cast<unsigned char>(symbol[0])] = game.tiles.size();
  game.tiles.push_back({symbol[0], item["name"].string()});
}

void readBehaviours(Game& game, const Field& item, Tile& tile) {
  const TileSet self = game.setOf(tile.symbol);
  std::string_view open = item.flag("open") ? "open" : "";
  std::string_view solid;
  for (const Behaviour& behaviour : kBehaviours) {
    if (!item.flag(behaviour.key)) continue;
    game.is.*behaviour.tiles |= self;
    (behaviour.open ? open : solid) = behaviour.key;
  }
  if (const auto slope = item.find("slope")) {
    tile.slope = static_cast<Slope>(1 + slope->choice({"up", "down"}));
    solid = "slope";
  }
  if (const auto key = item.find("lockedBy")) {
    tile.key = readSymbol(game, *key);
    game.is.lock |= self;
    game.is.key |= game.setOf(tile.key);
    solid = "lockedBy";
  }
  if (!open.empty() && !solid.empty())
    item.refuse("cannot be both \"", open, "\", which can be entered, and \"", solid, "\", which is solid");
  tile.open = !open.empty();
  if (const auto edges = item.find("neverAtEdge")) {
    for (const Field& edge : edges->items())
      game.allowedAtEdge[edge.choice({"top", "bottom", "left", "right"})] &= ~self;
  }
}

/// A crate or the start, standing on a target.
void readOnTarget(Game& game, const Field& field, Tile& tile) {
  const char above = readSymbol(game, field);
  const TileSet self = game.setOf(tile.symbol);
  if (above != game.start.symbol && !game.among(game.is.crate, above))
    field.refuse("must be a crate or the start");
  if ((game.is.target & ~game.movable()) == 0) field.refuse("the game has no tile that is only a \"target\"");
  tile.open = above == game.start.symbol;
  (tile.open ? game.is.start : game.is.crate) |= self;
  game.is.target |= self;
}

Mark readMark(const Game& game, const Field& field, TileSet orSolid) {
  field.allowOnly("symbol columns");
  const Mark mark{readSymbol(game, field["symbol"]), field.find("columns")
                                                         ? readRange(field["columns"], 0, game.columns - 1)
                                                         : Range{0, game.columns - 1}};
  if ((!game.tile(mark.symbol).open && !game.among(orSolid, mark.symbol)) || mark.symbol == game.empty())
    field["symbol"].refuse("must be an open tile other than the empty one");
  return mark;
}

}  // namespace

void readTiles(Game& game, const Field& root, int version) {
  std::string keys = "symbol name open slope neverAtEdge ";
  keys += version == 1 ? "meanCount" : "lockedBy onTarget";
  for (const Behaviour& behaviour : kBehaviours) keys += version == 1 ? "" : text(' ', behaviour.key);
  const std::vector<Field> items = root["tiles"].items(3, kMaxTiles);
  for (const Field& item : items) {
    item.allowOnly(keys);
    addTile(game, item);
  }
  game.allowedAtEdge.fill(~TileSet{0});
  for (std::size_t i = 0; i < items.size(); ++i) readBehaviours(game, items[i], game.tiles[i]);
  if (!game.tiles.front().open) root["tiles"].refuse("the first tile is the empty one, so it must be open");
  if (const auto wall = root.find("wall")) game.allowedAtEdge.fill(game.setOf(readSymbol(game, *wall)));

  game.start = readMark(game, root["start"], 0);
  game.is.start = game.setOf(game.start.symbol);
  if (game.win.reach) game.goal = readMark(game, root["goal"], game.is.lock);
  if (game.start.symbol == game.goal.symbol) root["goal"].refuse("must not use the start's symbol");
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (const auto above = items[i].find("onTarget")) readOnTarget(game, *above, game.tiles[i]);
    if (game.tiles[i].open) game.is.open |= TileSet{1} << i;
  }
  const std::string_view spare = "*?~%!0123456789abcdefghijklmnopqrstuvwxyz";
  game.undecided = *std::ranges::find_if(spare, [&](char symbol) { return !game.hasTile(symbol); });
}

}  // namespace tw
