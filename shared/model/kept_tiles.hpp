#pragma once

#include "shared/judge/pair_rules.hpp"

namespace tw {

/// What the given tiles of a partial level leave possible, by the corpus's pairs.
struct KeptTiles {
  /// Refuses tiles that no well-formed level can hold, or that hold more features than are `asked` for.
  KeptTiles(const Game& game, const PairRules& pairs, const Level& partial, std::optional<int> asked);

  std::vector<TileSet> allowed;  // column by column
  Level forced;                  // with the tiles that follow from them, as the other half of a pipe does
  std::vector<Position> features;
};

}  // namespace tw
