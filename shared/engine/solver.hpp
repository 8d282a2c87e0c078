// The one solver. It picks the search that a level needs, and the flood alone is its fast path.
#pragma once

#include "shared/engine/collecting.hpp"
#include "shared/engine/world_search.hpp"

namespace tw {

/// Keeps its memory between levels. One for each thread.
class Solver {
 public:
  explicit Solver(const Game& game, int budget = kSearchBudget)
      : board_(game), flood_(game), budget_(budget) {}

  /// The level must have a start, and a goal if the game has one.
  Answer solve(const Level& level);

  /// These are about the last level, if it was solved. The solution is the cheapest, unless the goal is to
  /// collect.
  int cost() const;
  std::vector<Move> solution();

  /// These are about the last level, if it was unsolvable.
  std::vector<Position> reachable() const;
  /// A crate that can never get to a target, or never move.
  std::optional<Position> lostCrate();
  /// Two pick-ups of which neither can be reached after the other.
  std::optional<std::pair<Position, Position>> rivalPickups() const;

  /// Roughly the cells that the last search visited.
  std::int64_t work() const;

 private:
  enum class Method : std::uint8_t { kFlood, kWorlds, kCollecting };

  Board board_;
  Flood flood_;
  WorldSearch worlds_;
  CollectingSearch collecting_;
  std::vector<std::uint8_t> seen_;
  Method method_ = Method::kFlood;
  int floodCost_ = 0;
  int budget_;
};

}  // namespace tw
