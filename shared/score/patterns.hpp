// The small windows of tiles by which levels are compared with a corpus.
#pragma once

#include <vector>

#include "shared/game/game.hpp"

namespace tw {

/// How often each 2 x 2 window occurs.
class PatternCounts {
 public:
  void add(const Game& game, const Level& level);
  /// The Kullback-Leibler divergence of `samples` from these.
  double divergenceOf(const PatternCounts& samples) const;

 private:
  std::vector<std::int64_t> counts_;  // by a window's four tiles as digits
};

/// Which 3 x 3 windows occur, in any place.
class WindowSet {
 public:
  void add(const Game& game, const Level& level);
  bool holdsAllOf(const Game& game, const Level& level) const;

 private:
  /// The slot that holds a window, or the free one in which it belongs.
  std::size_t slotOf(std::uint64_t window) const;

  static constexpr std::uint64_t kFree = UINT64_MAX;
  // Open addressing: a corpus asks a million times, and std::unordered_set divides each time.
  std::vector<std::uint64_t> slots_ = std::vector<std::uint64_t>(1024, kFree);
  std::size_t count_ = 0;
};

}  // namespace tw
