#include "shared/game/game.hpp"

#include <bit>
#include <tuple>

namespace tw {

TileSet Game::openTiles() const {
  TileSet open = 0;
  for (const Tile& tile : tiles) open |= tile.open ? setOf(tile.symbol) : 0;
  return open;
}

TileSet Game::slopes(Slope which) const {
  TileSet found = 0;
  for (const Tile& tile : tiles) found |= tile.slope == which ? setOf(tile.symbol) : 0;
  return found;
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

bool Game::isClimb() const {
  return goal.columns.first <= start.columns.last && start.columns.first <= goal.columns.last;
}

Range Game::columnsFor(const Mark& mark, int levelColumns) const {
  const Mark& other = mark.symbol == start.symbol ? goal : start;
  const int shift = mark.columns.first > other.columns.last ? levelColumns - columns : 0;
  return {mark.columns.first + shift, mark.columns.last + shift};
}

int Game::countFeatures(const Level& level) const {
  int count = 0;
  // Searching for the empty tile would stop nearly everywhere.
  const std::size_t first = feature.tiles.find_first_not_of(empty());
  const Position key = feature.position(first == std::string::npos ? 0 : static_cast<int>(first));
  for (auto at = level.tiles.find(feature[key]); at != std::string::npos;
       at = level.tiles.find(feature[key], at + 1)) {
    count +=
        level.shows(feature, level.position(static_cast<int>(at)) + Position{-key.row, -key.column}) ? 1 : 0;
  }
  return count;
}

bool Game::playsLike(const Game& other) const {
  const auto rules = [](const Game& game) {
    return std::tuple(game.rows, game.columns, game.alphabet().symbols, game.openTiles(), game.start.symbol,
                      game.goal.symbol, game.allowedAtEdge, game.steps, game.stepsFromAnywhere, game.feature,
                      game.judgedBySimulation, game.slopes(Slope::kUp), game.slopes(Slope::kDown));
  };
  return rules(*this) == rules(other);
}

Alphabet Game::alphabet() const {
  Alphabet result{.start = start.symbol, .usualRows = rows, .goal = goal.symbol};
  if (std::has_single_bit(allowedAtEdge[0])) result.wall = tiles[std::countr_zero(allowedAtEdge[0])].symbol;
  for (const Tile& tile : tiles) result.symbols += tile.symbol;
  return result;
}

Alphabet Game::partialAlphabet() const {
  Alphabet result = alphabet();
  result.symbols += kUndecided;
  return result;
}

}  // namespace tw
