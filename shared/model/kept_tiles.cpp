#include "shared/model/kept_tiles.hpp"

#include <bit>

#include "shared/corpus/pattern_solver.hpp"

namespace tw {

KeptTiles::KeptTiles(const Game& game, const PairRules& pairs, const Level& partial, std::optional<int> asked)
    : forced(partial) {
  TileSet free = game.allTiles();
  for (const Mark& mark : game.marks()) {
    const auto kept = std::ssize(partial.find(mark.symbol));
    if (kept > 1) refuse("the kept tiles hold ", counted(kept, game.tile(mark.symbol).name));
    if (kept == 1) free &= ~game.setOf(mark.symbol);
  }
  const PatternTable table(game, pairs);
  PatternSolver solver(table, partial.rows, partial.columns);
  solver.requireEverywhere(
      [&](Position at) { return partial[at] == game.undecided ? free : game.allTiles(); });
  for (int i = 0; i < partial.size(); ++i) {
    const Position at = partial.position(i);
    if (partial[at] != game.undecided && !solver.require(at, game.setOf(partial[at])))
      refuse("no well-formed level has the kept '", partial[at], "' at ", describe(at),
             " beside the other kept tiles");
  }
  for (int column = 0; column < partial.columns; ++column) {
    for (int row = 0; row < partial.rows; ++row) {
      const TileSet tiles = allowed.emplace_back(solver.allowed({row, column}));
      if (std::has_single_bit(tiles)) forced[{row, column}] = game.tiles[std::countr_zero(tiles)].symbol;
    }
  }
  const Level& feature = game.feature().pattern;
  features = forced.find(feature.tiles.front());
  std::erase_if(features, [&](Position corner) { return !forced.shows(feature, corner); });
  if (asked && *asked < std::ssize(features))
    refuse("the kept tiles already hold ", counted(std::ssize(features), game.feature().noun),
           ", more than the ", *asked, " asked for");
}

}  // namespace tw
