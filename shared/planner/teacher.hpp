// The choices by which a planner would have made a known level.
#pragma once

#include <functional>

#include "shared/engine/solver.hpp"
#include "shared/planner/draft.hpp"

namespace tw {

/// One for each thread.
class Teacher {
 public:
  using Pupil = std::function<void(const Draft& draft, int option)>;

  explicit Teacher(const Planner& planner)
      : planner_(&planner), solver_(planner.game), board_(planner.game) {}

  /// Calls `pupil` before each choice. False, with no call, if the brief wants a route and the game's moves
  /// give none.
  bool teach(const Level& level, Brief brief, const Pupil& pupil);

 private:
  struct Walk {
    Position from;
    std::vector<int> options;
  };

  std::vector<Move> movesOf(const Level& level, bool fromStart);
  std::optional<Walk> walkOf(const Level& level, bool fromStart);

  const Planner* planner_;
  Solver solver_;
  Board board_;
};

}  // namespace tw
