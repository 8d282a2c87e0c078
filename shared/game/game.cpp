#include "shared/game/game.hpp"

#include <tuple>

namespace tw {

TileSet Game::openTiles() const {
  TileSet open = 0;
  for (const Tile& tile : tiles) open |= tile.open ? setOf(tile.symbol) : 0;
  return open;
}

TileSet Game::allowedAt(const Level& level, Position at) const {
  TileSet allowed = allTiles();
  if (at.row == 0) allowed &= allowedAtEdge[0];
  if (at.row == level.rows - 1) allowed &= allowedAtEdge[1];
  if (at.column == 0) allowed &= allowedAtEdge[2];
  if (at.column == level.columns - 1) allowed &= allowedAtEdge[3];
  return allowed;
}

int Game::stepsAt(const Level& level, Position at) const {
  const bool onGround = at.row + 1 < level.rows && !isOpen(level[{at.row + 1, at.column}]);
  return onGround ? static_cast<int>(steps.size()) : stepsFromAnywhere;
}

int Game::countFeatures(const Level& level) const {
  int count = 0;
  const char corner = feature.tiles.front();
  for (auto at = level.tiles.find(corner); at != std::string::npos; at = level.tiles.find(corner, at + 1)) {
    count += level.shows(feature, level.position(static_cast<int>(at))) ? 1 : 0;
  }
  return count;
}

bool Game::playsLike(const Game& other) const {
  const auto rules = [](const Game& game) {
    return std::tuple(game.rows, game.columns, game.alphabet().symbols, game.openTiles(), game.start.symbol,
                      game.goal.symbol, game.allowedAtEdge, game.steps, game.stepsFromAnywhere, game.feature);
  };
  return rules(*this) == rules(other);
}

Alphabet Game::alphabet() const {
  Alphabet result{.start = start.symbol, .usualRows = rows};
  for (const Tile& tile : tiles) result.symbols += tile.symbol;
  return result;
}

Alphabet Game::partialAlphabet() const {
  Alphabet result = alphabet();
  result.symbols += kUndecided;
  return result;
}

}  // namespace tw
