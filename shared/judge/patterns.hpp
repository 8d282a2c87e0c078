// The small windows of tiles by which levels are compared with a corpus.
#pragma once

#include <unordered_set>

#include "shared/game/game.hpp"

namespace tw {

/// How often each 2 x 2 window occurs.
class PatternCounts {
 public:
  void add(const Game& game, const Level& level);
  /// The Kullback-Leibler divergence of `samples` from these.
  double divergenceOf(const PatternCounts& samples) const;

 private:
  std::vector<double> counts_;  // by a window's four tiles as digits
};

/// Which 3 x 3 windows occur, in any place.
class WindowSet {
 public:
  void add(const Game& game, const Level& level);
  bool holdsAllOf(const Game& game, const Level& level) const;

 private:
  std::unordered_set<std::uint64_t> windows_;
};

}  // namespace tw
