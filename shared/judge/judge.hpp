// A level is playable when it has exactly one start and one goal, and a chain of the game's moves
// leads from one to the other. Every tile that a move passes must be open. Outside the grid is
// neither open nor ground. A path costs the number of tiles that it moves through. In a game
// that is judged by simulation, a search in the simulation stands in for the chain of moves.
#pragma once

#include <memory>

#include "shared/game/game.hpp"
#include "shared/sim/run_search.hpp"

namespace tw {

enum class Outcome : std::uint8_t {
  kPlayable,
  kNoStart,
  kManyStarts,
  kNoGoal,
  kManyGoals,
  kBlocked,
  kUnknown,  // the search in the simulation ran out of budget
};

struct Verdict {
  Outcome outcome = Outcome::kBlocked;
  int pathCost = 0;  // of the cheapest path, if playable
  int features = 0;

  bool playable() const { return outcome == Outcome::kPlayable; }
};

/// "playable", "no start", "blocked", "unknown" and so on.
std::string_view label(Outcome outcome);

/// The tiles of one move, from where it began to where it stopped.
using Move = std::vector<Position>;

/// The move that begins at `from` and stops at Game::steps[lastStep].
Move moveEndingAt(const Game& game, Position from, int lastStep);

/// Keeps its memory between levels, so judging allocates nothing. One for each thread.
class Judge {
 public:
  /// `budget` is the states that a search in the simulation may hold.
  explicit Judge(const Game& game, int budget = kSearchBudget);

  Verdict operator()(const Level& level);
  /// The cheapest path of the last level judged; empty unless it was playable.
  std::vector<Move> path() const;
  /// Everywhere the player can get to in the last level judged, if it was blocked.
  std::vector<Position> reachable() const;

 private:
  /// A Step, as the search wants it.
  struct Probe {
    int offset;
    int cost;
    int skip;
    int noStop;  // all bits set where a move may not stop
  };

  void layOut(const Level& level);
  int cellAt(Position at) const { return (at.row + margin_) * stride_ + at.column + margin_; }
  Position positionOf(int cell) const { return {cell / stride_ - margin_, cell % stride_ - margin_}; }
  bool search();
  Move lastMoveTo(int cell) const;

  const Game* game_;
  int budget_;
  int margin_ = 1;  // of outside cells round the level, which spares all bounds checks
  int stride_ = 0;
  std::array<int, 256> initialCost_{};
  std::vector<Probe> probes_;
  std::vector<int> cost_;
  int ring_ = 0;  // the number of buckets
  std::unique_ptr<int*[]> buckets_;
  int start_ = 0;
  int goal_ = 0;
  std::vector<Position> visited_;  // by the simulation
  Outcome outcome_ = Outcome::kNoStart;
};

/// The path as the META line that Sturgeon reads.
std::string pathLine(std::span<const Move> path);

}  // namespace tw
