// A level is playable when it has exactly one start, and one goal if the game has one, keeps to the game's
// limits, and can be won. The solver decides that last or, in a game that is judged by simulation, a search
// in real play.
#pragma once

#include "shared/engine/solver.hpp"
#include "shared/sim/run_search.hpp"

namespace tw {

enum class Outcome : std::uint8_t {
  kPlayable,
  kNoStart,
  kManyStarts,
  kNoGoal,
  kManyGoals,
  kBlocked,
  kUnknown,  // the search ran out of budget
  kOutsideLimits,
};

struct Verdict {
  Outcome outcome = Outcome::kBlocked;
  int pathCost = 0;  // of the solution, if playable
  int features = 0;

  bool playable() const { return outcome == Outcome::kPlayable; }
};

/// "playable", "no start", "blocked", "unknown" and so on.
std::string_view label(Outcome outcome);

/// All that is known of a level by the rules alone.
struct Analysis {
  Verdict verdict;
  std::string reason;  // in plain words, unless it is playable
  std::vector<Move> solution;
  Measurements measures;
};

/// Keeps its memory between levels, so a verdict seldom allocates. One for each thread.
class Judge {
 public:
  explicit Judge(const Game& game, int budget = kSearchBudget)
      : game_(&game), budget_(budget), solver_(game, budget) {}

  Verdict operator()(const Level& level);
  Analysis analyse(const Level& level);

  // These are about the last level judged, and those that take a level must be given that one.

  /// Empty unless it was playable.
  const std::vector<Move>& solution();
  Measurements measure(const Level& level);
  /// Only those that have a target, since some are slow to take.
  Measurements measure(const Level& level, const Targets& targets);
  /// "the key is behind its own door". Empty if it was playable.
  std::string reason(const Level& level);
  /// Everywhere the player can get to, if it was blocked.
  std::vector<Position> reachable() const;
  /// Roughly the cells that judging it visited.
  std::int64_t work() const { return work_; }

 private:
  Outcome decide(const Level& level);
  std::optional<double> take(const Level& level, int index);
  Answer search(const Level& level);
  bool keepsLimits(const Level& level, MeasureKind::Of which);

  const Game* game_;
  int budget_;
  Solver solver_;
  Search run_;
  Outcome outcome_ = Outcome::kNoStart;
  std::optional<std::vector<Move>> solution_;  // traced when it is first asked for
  Measurements taken_;                         // so far
  const Limit* brokenLimit_ = nullptr;
  std::int64_t work_ = 0;
};

/// The path as the META line that Sturgeon reads.
std::string pathLine(std::span<const Move> path);

}  // namespace tw
