// The crates of a route so far, as a puzzle of their own: where they stand now are their targets, and
// whatever is not sure to be floor is wall. Pushes have so many short cuts that a planner is told its fewest
// moves.
#pragma once

#include <memory>

#include "shared/engine/solver.hpp"
#include "shared/planner/sketch.hpp"

namespace tw {

class Puzzle {
 public:
  struct Crate {
    int cell = 0;
    int origin = 0;
    int pushes = 0;
  };

  explicit Puzzle(const Game& game) : game_(&game) {}

  void begin(int start) { start_ = start; }
  std::span<const Crate> crates() const { return crates_; }
  /// A crate that has not been pushed before has stood there all along.
  void push(int from, int to);

  /// With one more push, or with one more cell of floor. Nothing if that takes too long to find out.
  std::optional<int> fewestMovesAfter(const Sketch& sketch, int from, int to) const;
  std::optional<int> fewestMovesWith(const Sketch& sketch, int floor) const {
    return solve(sketch, crates_, floor);
  }
  int solves() const { return solves_; }

 private:
  std::optional<int> solve(const Sketch& sketch, std::span<const Crate> crates, int floor) const;

  const Game* game_;
  int start_ = 0;
  std::vector<Crate> crates_;
  mutable std::shared_ptr<Solver> solver_;  // for its memory alone
  mutable int solves_ = 0;
};

}  // namespace tw
