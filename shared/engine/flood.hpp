// The cheapest way to every cell while the world stays as it is. For most games this is the whole search.
#pragma once

#include <climits>
#include <memory>

#include "shared/engine/board.hpp"

namespace tw {

class Flood {
 public:
  static constexpr int kUnreached = INT_MAX;

  /// A move that changes the world, which the flood does not follow.
  struct Event {
    int from;
    int step;
    int to;
    int cost;
    CellSet touched;
  };

  explicit Flood(const Game& game);

  /// For a board on which nothing is eventful. Gives the goal's cost, or kUnreached. Of other cells,
  /// cost() then tells only whether they were reached.
  int runToGoal(const Board& board);
  /// Goes as far as it can, or until the cost of `until` is known.
  void run(const Board& board, int from, int until = 0);

  int cost(int cell) const { return cost_[cell]; }
  /// Of the last run().
  std::span<const Event> events() const { return events_; }
  std::span<const int> reached() const { return {reached_.data(), reachedCount_}; }
  /// Appends the moves of the cheapest way to a cell that was reached.
  void trace(const Board& board, int to, std::vector<Move>& moves) const;

 private:
  void prepare(const Board& board);
  void spreadEvenly(const Board& board, int from, int until);
  template <typename Expand>
  void search(int from, int until, const Expand& expand);

  int tiltedCost(const Step& step) const { return step.cost - tilt_ * step.offset.column; }

  /// 1 or -1 if a column towards the goal counts for one less, which makes the search A*; otherwise 0.
  int tilt_ = 0;
  bool mayTilt_ = true;  // no move crosses more columns than it costs
  std::vector<Board::Probe> tilted_;
  int origin_ = 0;
  int ring_ = 0;  // the number of buckets
  std::unique_ptr<int[]> buckets_;
  std::vector<int> cost_;
  std::vector<Event> events_;
  std::vector<int> reached_;
  std::size_t reachedCount_ = 0;
  bool onlyReachedAreSet_ = false;  // among the costs
};

}  // namespace tw
