#include "shared/engine/collecting.hpp"

#include <algorithm>
#include <set>

namespace tw {
namespace {

using Bits = std::span<std::uint64_t>;

void unite(Bits into, std::span<const std::uint64_t> more) {
  for (std::size_t i = 0; i < into.size(); ++i) into[i] |= more[i];
}

bool holds(std::span<const std::uint64_t> bits, int item) { return has(bits[item / 64], item % 64); }

}  // namespace

Bits CollectingSearch::rowOf(Items& table, int component) const {
  return std::span(table).subspan(component * words_, words_);
}

void CollectingSearch::addItems(const Edge& edge, Bits items) const {
  board_->forEachCellOf(graph_.nodes()[edge.from].cell, edge.step, [&](int cell) {
    if (const int item = itemAt_[cell]; item >= 0) items[item / 64] |= only(item % 64);
  });
}

void CollectingSearch::summariseComponents() {
  within_.assign(graph_.componentCount() * words_, 0);
  ahead_ = within_;
  for (int component = 0; component < graph_.componentCount(); ++component) {
    for (const int node : graph_.membersOf(component)) {
      for (const Edge& edge : graph_.edgesFrom(node)) {
        const int next = graph_.nodes()[edge.to].component;
        addItems(edge, rowOf(next == component ? within_ : ahead_, component));
        if (next != component) unite(rowOf(ahead_, component), rowOf(ahead_, next));
      }
    }
    unite(rowOf(ahead_, component), rowOf(within_, component));
  }
}

/// With everything picked up.
bool CollectingSearch::wins(int node) const {
  const WinConditions win = board_->game().win;
  const StateGraph::Node& state = graph_.nodes()[node];
  return (!win.reach || state.cell == board_->goal()) &&
         (!win.cover || board_->covered(graph_.worlds().crates(state.world)));
}

/// Depth first, and only where all that is missing still lies ahead.
Answer CollectingSearch::findChain(std::int64_t mostWork) {
  struct Visit {
    const Edge* entry;
    std::size_t depth;
    Items held;
  };
  std::set<std::pair<int, Items>> tried;
  for (std::vector<Visit> todo{{nullptr, 0, Items(words_)}}; !todo.empty();) {
    auto [entry, depth, held] = std::move(todo.back());
    todo.pop_back();
    const int component = graph_.nodes()[entry == nullptr ? 0 : entry->to].component;
    unite(held, rowOf(within_, component));
    Items possible = held;
    unite(possible, rowOf(ahead_, component));
    if (possible != all_ || !tried.emplace(component, held).second) continue;
    exits_.resize(depth);
    if (depth > 0) exits_.back() = entry;
    for (const int node : graph_.membersOf(component)) {
      if (held == all_ && wins(node)) return Answer::kSolved;
      for (const Edge& edge : graph_.edgesFrom(node)) {
        ++work_;
        if (graph_.nodes()[edge.to].component == component) continue;
        addItems(edge, todo.emplace_back(Visit{&edge, depth + 1, held}).held);
        work_ += 16 + 2 * std::ssize(held);
      }
    }
    if (work_ > mostWork) return Answer::kUnknown;
  }
  return Answer::kUnsolvable;
}

/// Adds the fewest moves within the node's component, of which the last `ends`. False if there are none.
bool CollectingSearch::walkUntil(int& node, Items& held, const auto& ends) {
  const int component = graph_.nodes()[node].component;
  const Edge* last = nullptr;
  queue_.assign(1, node);
  for (std::size_t next = 0; next < queue_.size() && last == nullptr; ++next) {
    for (const Edge& edge : graph_.edgesFrom(queue_[next])) {
      const bool inside = graph_.nodes()[edge.to].component == component;
      if (ends(edge, inside)) {
        last = &edge;
        break;
      }
      if (!inside || edge.to == node || cameBy_[edge.to] != nullptr) continue;
      cameBy_[edge.to] = &edge;
      queue_.push_back(edge.to);
    }
  }
  const auto first = std::ssize(route_);
  for (const Edge* edge = last; edge != nullptr; edge = cameBy_[edge->from])
    addItems(*route_.emplace_back(edge), held);
  std::reverse(route_.begin() + first, route_.end());
  for (const int visited : queue_) cameBy_[visited] = nullptr;
  work_ += std::ssize(queue_);
  if (last != nullptr) node = last->to;
  return last != nullptr;
}

bool CollectingSearch::layRoute(std::int64_t mostWork) {
  route_.clear();
  cameBy_.assign(graph_.nodes().size(), nullptr);
  Items held(words_);
  int node = 0;
  const auto takesNew = [&](const Edge& edge, bool inside) {
    bool found = false;
    board_->forEachCellOf(graph_.nodes()[edge.from].cell, edge.step,
                          [&](int cell) { found |= itemAt_[cell] >= 0 && !holds(held, itemAt_[cell]); });
    return inside && found;
  };
  for (std::size_t i = 0; i <= exits_.size() && !(held == all_ && wins(node)); ++i) {
    while (held != all_ && walkUntil(node, held, takesNew)) {
      if (work_ > mostWork) return false;
    }
    if (held == all_ && wins(node)) break;
    walkUntil(node, held, [&](const Edge& edge, bool inside) {
      return i < exits_.size() ? &edge == exits_[i] : inside && wins(edge.to);
    });
  }
  cost_ = 0;
  for (const Edge* edge : route_) cost_ += board_->probes()[edge->step].cost;
  return true;
}

Answer CollectingSearch::solve(Board& board, int budget, std::vector<std::uint8_t>& seen) {
  board_ = &board;
  const std::int64_t mostWork = kWorkPerState * budget;
  const bool explored = graph_.explore(board, budget);
  const std::vector<int>& pickups = board.pickups();
  words_ = (pickups.size() + 63) / 64;
  work_ =
      graph_.work() + (explored ? 4 * std::int64_t{graph_.componentCount()} * static_cast<int>(words_) : 0);
  if (!explored || work_ > mostWork) return Answer::kUnknown;
  itemAt_.assign(board.size(), -1);
  all_.assign(words_, 0);
  for (int item = 0; item < std::ssize(pickups); ++item) {
    itemAt_[pickups[item]] = item;
    all_[item / 64] |= only(item % 64);
  }
  seen[board.start()] = 1;
  for (const Edge& edge : graph_.edges())
    board.forEachCellOf(graph_.nodes()[edge.from].cell, edge.step, [&](int cell) { seen[cell] = 1; });
  summariseComponents();
  const Answer answer = findChain(mostWork);
  return answer == Answer::kSolved && !layRoute(mostWork) ? Answer::kUnknown : answer;
}

std::vector<Move> CollectingSearch::solution(const Board& board) const {
  std::vector<Move> moves;
  for (const Edge* edge : route_) moves.push_back(board.moveOf(graph_.nodes()[edge->from].cell, edge->step));
  return moves;
}

std::optional<std::pair<int, int>> CollectingSearch::rivals() const {
  constexpr int kMostCompared = 1024;
  const std::vector<int>& pickups = board_->pickups();
  if (std::ssize(pickups) > kMostCompared) return std::nullopt;
  std::vector<Items> after(pickups.size(), Items(words_));
  Items taken(words_);
  for (const Edge& edge : graph_.edges()) {
    std::ranges::fill(taken, 0);
    addItems(edge, taken);
    board_->forEachCellOf(graph_.nodes()[edge.from].cell, edge.step, [&](int cell) {
      if (itemAt_[cell] < 0) return;
      unite(after[itemAt_[cell]], taken);
      unite(after[itemAt_[cell]], std::span(ahead_).subspan(graph_.nodes()[edge.to].component * words_));
    });
  }
  for (int a = 0; a < std::ssize(pickups); ++a) {
    for (int b = 0; b < a; ++b) {
      if (!holds(after[a], b) && !holds(after[b], a)) return std::pair(pickups[b], pickups[a]);
    }
  }
  return std::nullopt;
}

}  // namespace tw
