#include "shared/game/game.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

namespace tw {

std::string Game::symbolsOf(TileSet set) const {
  std::string symbols;
  for (set &= allTiles(); set != 0; set &= set - 1) symbols += tiles[std::countr_zero(set)].symbol;
  return symbols;
}

TileSet Game::slopes(Slope which) const {
  TileSet found = 0;
  for (const Tile& each : tiles) found |= each.slope == which ? setOf(each.symbol) : 0;
  return found;
}

TileSet Game::openedBy(TileSet keys) const {
  TileSet opened = 0;
  for (TileSet rest = is.lock; rest != 0; rest &= rest - 1) {
    const int lock = std::countr_zero(rest);
    if (among(keys, tiles[lock].key)) opened |= TileSet{1} << lock;
  }
  return opened;
}

TileSet Game::movable() const {
  return is.start | is.pickup | is.crate | is.enemy | (is.lock & ~markTiles());
}

char Game::beneath(char symbol) const {
  if (!among(movable(), symbol)) return symbol;
  return among(is.target, symbol) ? tiles[std::countr_zero(is.target & ~movable())].symbol : empty();
}

std::vector<Mark> Game::marks() const { return win.reach ? std::vector{start, goal} : std::vector{start}; }

bool Game::isClimb() const {
  return goal.columns.first <= start.columns.last && start.columns.first <= goal.columns.last;
}

namespace {

/// Whether the game stays as it is when every offset is turned.
bool isSymmetric(const Game& game, Position (*turn)(Position)) {
  const auto hasTwin = [&](const Step& step) {
    return std::ranges::any_of(game.steps, [&](const Step& other) {
      return other.offset == turn(step.offset) && other.cells == step.cells && other.mayStop == step.mayStop;
    });
  };
  // A tile that belongs to one side of a structure would need a twin of its own.
  return game.allowedAtEdge[2] == game.allowedAtEdge[3] && game.slopes(Slope::kNone) == game.allTiles() &&
         std::ranges::all_of(game.measures,
                             [](const Measure& measure) { return measure.pattern.size() <= 1; }) &&
         std::ranges::all_of(
             game.marks(),
             [&](const Mark& mark) { return mark.columns.first + mark.columns.last == game.columns - 1; }) &&
         std::ranges::all_of(game.steps, hasTwin);
}

}  // namespace

bool Game::allowsMirroring() const {
  return isSymmetric(*this, [](Position at) { return Position{at.row, -at.column}; });
}

bool Game::allowsTransposing() const {
  return !hasGravity() && !wraps && std::ranges::count(allowedAtEdge, allowedAtEdge[0]) == 4 &&
         isSymmetric(*this, [](Position at) { return Position{at.column, at.row}; });
}

Range Game::columnsFor(const Mark& mark, int levelColumns) const {
  if (mark.columns == Range{0, columns - 1}) return {0, levelColumns - 1};
  const Mark& other = mark.symbol == start.symbol ? goal : start;
  const int shift = mark.columns.first > other.columns.last ? levelColumns - columns : 0;
  return {mark.columns.first + shift, mark.columns.last + shift};
}

TileSet Game::allowedAt(const Level& level, Position at) const {
  TileSet allowed = allTiles();
  if (at.row == 0) allowed &= allowedAtEdge[0];
  if (at.row == level.rows - 1) allowed &= allowedAtEdge[1];
  if (at.column == 0) allowed &= allowedAtEdge[2];
  if (at.column == level.columns - 1) allowed &= allowedAtEdge[3];
  return allowed;
}

CellSet Game::ground() const {
  return (allTiles() & ~is.open) | is.platform | is.ladder | (solidOutside ? only(kOutside) : 0);
}

bool Game::isPlainRoute() const {
  return win == WinConditions{.reach = true} && limits.empty() && (is.lock | is.crate | is.enemy) == 0;
}

int Game::countFeatures(const Level& level) const {
  return static_cast<int>(feature().kind->take({*this, level}, feature()).value_or(0));
}

std::optional<int> Game::findMeasure(std::string_view wanted) const {
  const auto found = std::ranges::find(measures, wanted, &Measure::name);
  if (found != measures.end()) return static_cast<int>(found - measures.begin());
  return wanted == "features" ? std::optional(featureIndex) : std::nullopt;
}

bool Game::playsLike(const Game& other) const {
  const auto rules = [](const Game& game) {
    std::string ofTiles;
    for (const Tile& each : game.tiles) ofTiles += text(each.symbol, each.key, static_cast<int>(each.slope));
    std::vector<std::tuple<Measure, double, double>> limited;
    for (const Limit& limit : game.limits) {
      Measure measure = game.measures[limit.measure];
      measure.tolerance = 0;
      limited.emplace_back(measure, limit.least, limit.most);
    }
    return std::tuple(game.rows, game.columns, ofTiles, game.is, game.start.symbol, game.goal.symbol,
                      game.allowedAtEdge, game.win, limited, game.wraps, game.steps, game.physics,
                      game.inTurns, game.judgedBySimulation, game.feature().pattern);
  };
  return rules(*this) == rules(other);
}

Alphabet Game::alphabet() const {
  Alphabet result{.symbols = symbolsOf(allTiles()),
                  .starts = start.symbol + symbolsOf(is.start & ~setOf(start.symbol)),
                  .usualRows = rows,
                  .goal = win.reach ? goal.symbol : start.symbol,
                  .usualColumns = columns};
  if (std::has_single_bit(allowedAtEdge[0])) result.wall = symbolsOf(allowedAtEdge[0]).front();
  if (spacesAreEmpty) result.space = empty();
  return result;
}

Alphabet Game::partialAlphabet() const {
  Alphabet result = alphabet();
  result.symbols += undecided;
  return result;
}

}  // namespace tw
