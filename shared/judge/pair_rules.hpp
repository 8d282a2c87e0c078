// A level is well-formed when every side-by-side and stacked pair of its tiles occurs in the playable
// corpus, no pipe is cut by an edge, and a walled game's wall is closed.
#pragma once

#include "shared/game/game.hpp"

namespace tw {

struct PairRules {
  std::array<TileSet, kMaxTiles> rightOf{};  // by tile index: what may follow it in a row
  std::array<TileSet, kMaxTiles> below{};

  bool operator==(const PairRules&) const = default;
};

/// Rules under which any tile may stand beside any other.
const PairRules& anyPairs();
PairRules learnPairs(const Game& game, std::span<const Level> levels);

/// The tiles that would be well-formed at a position, given its four neighbours and the edges.
/// An undecided neighbour rules out nothing.
TileSet tilesThatFit(const Game& game, const PairRules& rules, const Level& level, Position at);

bool isWellFormed(const Game& game, const PairRules& rules, const Level& level);
/// The same for some columns and their seam with the column before.
bool isWellFormed(const Game& game, const PairRules& rules, const Level& level, Range columns);
/// Every tile that is part of a flaw.
std::vector<Position> flaws(const Game& game, const PairRules& rules, const Level& level);

}  // namespace tw
