// Whether one run can take every pick-up. A run is a chain of the state graph's components, and takes all
// that lies within each, so the order of the pick-ups need not be searched. The route is not the shortest.
#pragma once

#include "shared/engine/state_graph.hpp"

namespace tw {

class CollectingSearch {
 public:
  /// Sets `seen` for each cell that the player gets to or passes.
  Answer solve(Board& board, int budget, std::vector<std::uint8_t>& seen);

  /// These are for a level that was solved.
  int cost() const { return cost_; }
  std::vector<Move> solution(const Board& board) const;

  /// For a level that was not: the cells of two pick-ups of which neither can be reached after the other.
  std::optional<std::pair<int, int>> rivals() const;

  std::int64_t work() const { return work_; }

 private:
  using Edge = StateGraph::Edge;
  /// A bit for each pick-up.
  using Items = std::vector<std::uint64_t>;

  std::span<std::uint64_t> rowOf(Items& table, int component) const;
  void addItems(const Edge& edge, std::span<std::uint64_t> items) const;
  void summariseComponents();
  bool wins(int node) const;
  Answer findChain(std::int64_t mostWork);
  bool walkUntil(int& node, Items& held, const auto& ends);
  bool layRoute(std::int64_t mostWork);

  const Board* board_ = nullptr;
  StateGraph graph_;
  std::vector<int> itemAt_;  // by cell
  std::size_t words_ = 0;
  Items all_;
  Items within_;                    // [component]
  Items ahead_;                     // [component]: within it, or on any way on from it
  std::vector<const Edge*> exits_;  // from each component of the chain to the next
  std::vector<const Edge*> route_;
  std::vector<const Edge*> cameBy_;  // by node
  std::vector<int> queue_;
  int cost_ = 0;
  std::int64_t work_ = 0;
};

}  // namespace tw
