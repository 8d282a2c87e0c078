// How much levels differ from each other, in their tiles and in how they are solved.
#pragma once

#include "shared/game/game.hpp"

namespace tw {

using Solution = std::vector<Move>;

/// The mean distance from each solution to the nearest other. Two are as far apart as the share of their
/// steps, each from a tile to the next, that only one of them takes.
double meanNearestDistance(std::span<const Solution> solutions);

/// Ratcliff and Obershelp's measure, from 0 to 1: the longest common run, then the same on each side of it.
double similarity(std::string_view a, std::string_view b);

/// A solution as letters, in the game's way.
std::string spell(const Game& game, const Level& level, std::span<const Move> solution);

/// Levels that are to differ from each other by the game's Variety.
class VariedSet {
 public:
  static constexpr int kMostLevels = 1000;  // each is compared with all before it

  struct Member {
    Level level;
    std::string spelling;
  };

  explicit VariedSet(const Game& game) : game_(&game) {}

  /// How many members a level is like. Counting stops at `most`.
  int countAlike(const Member& candidate, int most = 1) const;
  void add(Member member);
  int size() const { return static_cast<int>(members_.size()); }

 private:
  const Game* game_;
  std::vector<Member> members_;
};

}  // namespace tw
