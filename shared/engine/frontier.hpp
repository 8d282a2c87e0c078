#pragma once

#include "shared/game/game.hpp"

namespace tw {

/// Where a player can get to in a level that is being written from left to right. A move that runs
/// into an unwritten column waits for it, so a whole level costs no more than one search.
class Frontier {
 public:
  /// Takes in the level's newest column. The search begins at any `origin` tile in it.
  void advance(const Game& game, const Level& level, int column, char origin);

  bool reached(const Level& level, Position at) const {
    return !reached_.empty() && reached_[level.index(at)] != 0;
  }
  /// Whether some move may go on into the columns to come.
  bool open() const { return !waiting_.empty(); }

 private:
  /// The steps [first, end) of the moves from a position.
  struct Branch {
    Position from;
    int first;
    int end;
  };

  std::vector<std::uint8_t> reached_;
  std::vector<Branch> waiting_;
  std::vector<Branch> todo_;
};

}  // namespace tw
