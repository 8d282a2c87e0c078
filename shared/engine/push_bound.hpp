// A lower bound on the pushes that put every crate on a target, which also finds most deadlocks. It takes
// the game's pushes as they are, with every lock open and no other condition.
#pragma once

#include "shared/engine/board.hpp"

namespace tw {

class PushBound {
 public:
  static constexpr int kNever = 1 << 20;

  /// Leaves the board with no crates on it.
  void load(Board& board);

  /// Whether a crate in this cell can never get to a target.
  bool isDead(int cell) const { return nearest_[cell] == kNever; }
  /// A crate that is off the targets and can never move again. Only one near `moved` is looked for, if that
  /// is given.
  std::optional<int> frozenCrate(std::span<const int> crates, int moved = 0);
  /// kNever if the crates cannot each have a target of their own.
  int pushes(std::span<const int> crates);

 private:
  void pullFrom(std::span<const int> targets, std::span<int> distances);
  bool canMove(int crate) const;

  const Board* board_ = nullptr;
  std::vector<int> directions_;
  std::vector<std::uint8_t> blocked_;  // by cell: a wall, or a crate that is taken to be frozen
  std::vector<int> nearest_;
  std::vector<int> toTarget_;  // [target][cell], unless there are too many to match
  std::vector<int> scratch_;
};

}  // namespace tw
