// Every state that the player can get to, apart from what has been picked up, with its strongly connected
// components. Within one component the player can go anywhere and come back.
#pragma once

#include "shared/engine/search.hpp"
#include "shared/engine/world_table.hpp"

namespace tw {

class StateGraph {
 public:
  struct Edge {
    int from;
    int to;
    int step;
  };
  struct Node {
    int world;
    int cell;
    int firstEdge = 0;
    int component = -1;  // an edge never leads to a higher one
  };

  /// False if that takes more than the budget. Node 0 is the start.
  bool explore(Board& board, int budget);

  std::span<const Node> nodes() const { return nodes_; }
  std::span<const Edge> edges() const { return edges_; }
  std::span<const Edge> edgesFrom(int node) const;
  int componentCount() const { return static_cast<int>(firstMember_.size()) - 1; }
  std::span<const int> membersOf(int component) const;
  const WorldTable& worlds() const { return worlds_; }
  std::int64_t work() const { return std::ssize(nodeAt_) + std::ssize(edges_); }

 private:
  void findComponents();

  WorldTable worlds_;
  std::vector<int> nodeAt_;  // [world][cell]
  std::vector<Node> nodes_;
  std::vector<Edge> edges_;
  std::vector<int> members_;
  std::vector<int> firstMember_;
};

}  // namespace tw
