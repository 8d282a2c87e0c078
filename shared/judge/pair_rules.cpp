#include "shared/judge/pair_rules.hpp"

namespace tw {

const PairRules& anyPairs() {
  static const PairRules any = [] {
    PairRules rules;
    rules.rightOf.fill(~TileSet{0});
    rules.below.fill(~TileSet{0});
    return rules;
  }();
  return any;
}

PairRules learnPairs(const Game& game, std::span<const Level> levels) {
  PairRules rules;
  for (const Level& level : levels) {
    for (int row = 0; row < level.rows; ++row) {
      const std::string_view tiles = level.row(row);
      const std::string_view above = level.row(std::max(0, row - 1));
      if (row > 1 && tiles == above && above == level.row(row - 2)) continue;
      for (int column = 0; column < level.columns; ++column) {
        // Nearly every pair is known, and a write would make each wait for the last.
        const auto learn = [tile = game.setOf(tiles[column])](TileSet& follows) {
          if ((follows & tile) == 0) follows |= tile;
        };
        if (column > 0) learn(rules.rightOf[game.indexOf(tiles[column - 1])]);
        if (row > 0) learn(rules.below[game.indexOf(above[column])]);
      }
    }
  }
  return rules;
}

TileSet tilesThatFit(const Game& game, const PairRules& rules, const Level& level, Position at) {
  TileSet fit = game.allowedAt(level, at);
  const auto decided = [&](Position where) {
    return level.contains(where) && level[where] != game.undecided;
  };
  const auto narrow = [&](const auto& follows, Position before, Position after) {
    if (decided(before)) fit &= follows[game.indexOf(level[before])];
    if (!decided(after)) return;
    for (int tile = 0; tile < game.tileCount(); ++tile) {
      if ((follows[tile] & game.setOf(level[after])) == 0) fit &= ~(TileSet{1} << tile);
    }
  };
  narrow(rules.rightOf, {at.row, at.column - 1}, {at.row, at.column + 1});
  narrow(rules.below, {at.row - 1, at.column}, {at.row + 1, at.column});
  return fit;
}

bool isWellFormed(const Game& game, const PairRules& rules, const Level& level, Range columns) {
  for (int row = 0; row < level.rows; ++row) {
    const bool outerRow = row == 0 || row == level.rows - 1;
    for (int column = columns.first; column <= columns.last; ++column) {
      TileSet fit = game.setOf(level[{row, column}]);
      if (outerRow || column == 0 || column == level.columns - 1) fit &= game.allowedAt(level, {row, column});
      if (column > 0) fit &= rules.rightOf[game.indexOf(level[{row, column - 1}])];
      if (row > 0) fit &= rules.below[game.indexOf(level[{row - 1, column}])];
      if (fit == 0) return false;
    }
  }
  return true;
}

bool isWellFormed(const Game& game, const PairRules& rules, const Level& level) {
  return isWellFormed(game, rules, level, {0, level.columns - 1});
}

std::vector<Position> flaws(const Game& game, const PairRules& rules, const Level& level) {
  std::vector<Position> found;
  if (isWellFormed(game, rules, level)) return found;
  for (int i = 0; i < level.size(); ++i) {
    const Position at = level.position(i);
    if ((tilesThatFit(game, rules, level, at) & game.setOf(level[at])) == 0) found.push_back(at);
  }
  return found;
}

}  // namespace tw
