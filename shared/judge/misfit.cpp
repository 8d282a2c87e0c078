#include "shared/judge/misfit.hpp"

namespace tw {
namespace {

using Place = Misfit::Place;
using Follows = std::array<TileSet, kMaxTiles>;

constexpr int kPlaces = static_cast<int>(Place::kAbove) + 1;

TileSet allowedAt(const Game& game, Place edge) { return game.allowedAtEdge[static_cast<int>(edge)]; }

/// Along one axis. `heads` are the tiles that go on forwards, and `tails` those that go on backwards.
Follows joints(const Game& game, const Follows& corpus, TileSet heads, TileSet tails) {
  const auto joined = [](TileSet neighbours, TileSet parts) {
    return neighbours != 0 && (neighbours & ~parts) == 0;
  };
  Follows follows;
  follows.fill(~TileSet{0});
  for (int tile = 0; tile < game.tileCount(); ++tile) {
    const TileSet self = TileSet{1} << tile;
    if ((heads & self) != 0 && joined(corpus[tile], tails)) follows[tile] &= corpus[tile];
    TileSet before = 0;
    for (int other = 0; other < game.tileCount(); ++other)
      before |= (corpus[other] & self) != 0 ? TileSet{1} << other : 0;
    if ((tails & self) == 0 || !joined(before, heads)) continue;
    for (int other = 0; other < game.tileCount(); ++other) follows[other] &= corpus[other] | ~self;
  }
  return follows;
}

}  // namespace

PairRules structuralPairs(const Game& game, const PairRules& corpus) {
  // A wall keeps these off the edges too, but they are part of nothing.
  const TileSet loose = game.setOf(game.empty()) | game.markTiles();
  const auto towards = [&](Place edge) { return ~allowedAt(game, edge) & ~loose; };
  return {joints(game, corpus.rightOf, towards(Place::kRightEdge), towards(Place::kLeftEdge)),
          joints(game, corpus.below, towards(Place::kBottomEdge), towards(Place::kTopEdge))};
}

std::vector<Misfit> misfitsOf(const Game& game, const PairRules& rules, const Level& level) {
  std::vector<Misfit> found;
  std::array<Follows, kPlaces> seen{};
  for (int row = 0; row < level.rows; ++row) {
    for (int column = 0; column < level.columns; ++column) {
      const char tile = level[{row, column}];
      const int index = game.indexOf(tile);
      const auto require = [&](TileSet allowed, Place place, char neighbour) {
        const TileSet tested = game.setOf(neighbour == 0 ? tile : neighbour);
        TileSet& known = seen[static_cast<int>(place)][index];
        if (((allowed | known) & tested) != 0) return;
        known |= tested;
        found.push_back({tile, place, neighbour, {row, column}});
      };
      const auto atEdge = [&](Place edge) { require(allowedAt(game, edge), edge, 0); };
      if (row == 0) atEdge(Place::kTopEdge);
      if (column == 0) atEdge(Place::kLeftEdge);
      column + 1 == level.columns ? atEdge(Place::kRightEdge)
                                  : require(rules.rightOf[index], Place::kLeftOf, level[{row, column + 1}]);
      row + 1 == level.rows ? atEdge(Place::kBottomEdge)
                            : require(rules.below[index], Place::kAbove, level[{row + 1, column}]);
    }
  }
  return found;
}

std::string describe(const Game& game, const Misfit& misfit) {
  constexpr std::array<std::string_view, kPlaces> kWords{" at the top edge",  " at the bottom edge",
                                                         " at the left edge", " at the right edge",
                                                         " followed by ",     " above "};
  const auto named = [&](char symbol) { return text(game.tile(symbol).name, " (", symbol, ')'); };
  return text(named(misfit.tile), kWords[static_cast<int>(misfit.place)],
              misfit.neighbour == 0 ? "" : named(misfit.neighbour));
}

}  // namespace tw
