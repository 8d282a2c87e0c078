#include "shared/engine/state_graph.hpp"

#include <algorithm>
#include <utility>

namespace tw {

std::span<const StateGraph::Edge> StateGraph::edgesFrom(int node) const {
  const auto end = node + 1 < std::ssize(nodes_) ? nodes_[node + 1].firstEdge : std::ssize(edges_);
  return edges().subspan(nodes_[node].firstEdge, end - nodes_[node].firstEdge);
}

std::span<const int> StateGraph::membersOf(int component) const {
  return std::span(members_).subspan(firstMember_[component],
                                     firstMember_[component + 1] - firstMember_[component]);
}

bool StateGraph::explore(Board& board, int budget) {
  World world = board.firstWorld();
  worlds_.clear(world.crates.size());
  nodeAt_.clear();
  nodes_.clear();
  edges_.clear();
  const std::size_t cells = board.size();
  const auto nodeOf = [&](int inWorld, int cell) {
    nodeAt_.resize(worlds_.size() * cells, -1);
    int& node = nodeAt_[inWorld * cells + cell];
    if (node >= 0) return node;
    nodes_.push_back({inWorld, cell});
    return node = static_cast<int>(nodes_.size()) - 1;
  };
  nodeOf(worlds_.numberOf(world), board.start());
  for (int from = 0, entered = -1; from < std::ssize(nodes_); ++from) {
    if (from > budget || 2 * work() > kWorkPerState * budget) return false;
    nodes_[from].firstEdge = static_cast<int>(edges_.size());
    const Node node = nodes_[from];
    if (std::exchange(entered, node.world) != node.world)
      board.enter(worlds_.keys(node.world), worlds_.crates(node.world));
    board.forEachMove(node.cell, [&](int step, int to, CellSet touched) {
      int next = node.world;
      if ((touched & board.eventful()) != 0) {
        worlds_.read(node.world, world);
        board.apply(world, node.cell, step, touched);
        next = worlds_.numberOf(world);
      }
      edges_.push_back({from, nodeOf(next, to), step});
    });
  }
  findComponents();
  return true;
}

/// Tarjan's algorithm, with a stack of its own since a level's paths can be long.
void StateGraph::findComponents() {
  struct Call {
    int node;
    int order;
    std::span<const Edge> left;
  };
  std::vector<int> low(nodes_.size());
  std::vector<int> unplaced;
  std::vector<Call> calls;
  int visited = 0;
  const auto visit = [&](int node) {
    calls.push_back({node, low[node] = ++visited, edgesFrom(node)});
    unplaced.push_back(node);
  };
  members_.clear();
  firstMember_.assign(1, 0);
  for (visit(0); !calls.empty();) {
    auto& [node, order, left] = calls.back();
    if (left.empty()) {
      for (int member = -1; low[node] == order && member != node; unplaced.pop_back()) {
        member = members_.emplace_back(unplaced.back());
        nodes_[member].component = componentCount();
      }
      if (low[node] == order) firstMember_.push_back(static_cast<int>(members_.size()));
      calls.pop_back();
    } else if (const int next = left.front().to; low[next] == 0) {
      visit(next);
    } else {
      if (nodes_[next].component < 0) low[node] = std::min(low[node], low[next]);
      left = left.subspan(1);
    }
  }
}

}  // namespace tw
