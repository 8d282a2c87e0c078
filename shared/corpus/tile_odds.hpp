// How likely each tile is in the example, given the tiles to its left and below. The patterns say
// what is allowed; these odds make the result look like the example instead of like noise.
#pragma once

#include <unordered_map>

#include "shared/game/game.hpp"

namespace tw {

using TileWeights = std::array<float, kMaxTiles>;

class TileOdds {
 public:
  TileOdds(const Game& game, std::span<const Level> examples, bool byRow);

  /// For a level being filled column by column, each from the bottom up.
  const TileWeights& at(const Level& level, Position position) const;

 private:
  /// Contexts from the widest, the row alone, to the narrowest, with six neighbours.
  static constexpr int kContexts = 4;
  std::array<std::uint64_t, kContexts> contexts(const Level& level, Position position, int row) const;

  bool byRow_;
  TileWeights even_{};
  std::array<std::unordered_map<std::uint64_t, TileWeights>, kContexts> odds_;
};

}  // namespace tw
