#pragma once

#include "shared/judge/pair_rules.hpp"

namespace tw {

/// A level being made well-formed by short chains of changes: changing one tile may force a
/// neighbour to change, and so on, as when half a pipe is taken away.
class LocalRepair {
 public:
  static constexpr int kPriceOfTile = 8;

  /// With `keepFeatures`, touching a feature costs as much as several tiles; without, it only breaks a tie.
  LocalRepair(const Game& game, const PairRules& rules, Level level, bool keepFeatures);

  const Level& level() const { return level_; }
  /// Removes every flaw that it can. Returns whether none is left.
  bool tidy();
  /// Makes a tile one of `tiles` for good, and mends what that breaks. On failure nothing changes.
  bool pin(Position at, TileSet tiles);
  /// What pin() would cost, kPriceOfTile for each changed tile, with a surcharge for touching a feature.
  std::optional<int> priceOf(Position at, TileSet tiles);

 private:
  struct Change {
    Position at;
    char was;
  };

  /// The shortest chain that changes one of `choices`, each to a tile it may hold. Leaves it in chain_.
  bool shortestChain(std::span<const Position> choices);
  bool change(Position at, int budget);
  bool settle(int budget);
  std::optional<Position> clashWith(Position at) const;
  bool force(Position at, TileSet tiles);
  void undo();

  const Game* game_;
  const PairRules* rules_;
  Level level_;
  std::vector<TileSet> mayBecome_;
  std::vector<Change> chain_;
  int featureSurcharge_;
  int effortLeft_ = 0;
};

}  // namespace tw
