// The cheapest solution of a level with keys or crates: A* over the moves that change the world, with a flood
// for the walk between two of them.
#pragma once

#include "shared/engine/flood.hpp"
#include "shared/engine/push_bound.hpp"
#include "shared/engine/search.hpp"
#include "shared/engine/world_table.hpp"

namespace tw {

class WorldSearch {
 public:
  /// Sets `seen` for each cell that the player gets to.
  Answer solve(Board& board, Flood& flood, int budget, std::vector<std::uint8_t>& seen);

  /// These are for a level that was solved.
  int cost() const { return nodes_[winner_].cost; }
  std::vector<Move> solution(Board& board, Flood& flood) const;

  std::int64_t work() const { return work_; }

 private:
  static constexpr int kNone = -1;

  /// The player just after a change, or on the goal.
  struct Node {
    int world;
    int cell;
    int cost;
    int parent;
    int from;  // where the move that made the change began
    int step;  // of that move; kNone on the goal
  };
  struct WorldInfo {
    int estimate;
    int firstLabel;
  };

  /// Twice the least cost that is known, and 1 more until a flood has gone on from there.
  int& label(int world, int cell) { return labels_[infos_[world].firstLabel + slots_[cell]]; }
  void numberCells(Board& board);
  int addWorld(const Board& board, int movedCrate);
  void offer(const Node& node);
  void expand(Board& board, Flood& flood, int number, std::vector<std::uint8_t>& seen);

  WorldTable worlds_;
  std::vector<WorldInfo> infos_;
  std::vector<int> slots_;  // by cell: its place among those that can be entered
  int slotCount_ = 0;
  std::vector<int> labels_;
  std::vector<Node> nodes_;
  std::vector<std::vector<int>> open_;  // by cost and estimate, above the first node's
  PushBound bound_;
  World next_;
  int winner_ = 0;
  std::int64_t work_ = 0;
  std::int64_t mostWork_ = 0;
};

}  // namespace tw
