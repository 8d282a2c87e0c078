#include "shared/engine/world_search.hpp"

#include <algorithm>
#include <utility>

namespace tw {

void WorldSearch::numberCells(Board& board) {
  const Behaviours& is = board.game().is;
  const CellSet enterable = is.open | is.lock | is.diggable | only(kCrate) | only(kGuarded);
  slots_.resize(board.size());
  slotCount_ = 0;
  for (int cell = 0; cell < board.size(); ++cell) {
    slots_[cell] = slotCount_;
    slotCount_ += has(enterable, board.content(cell)) ? 1 : 0;
  }
}

/// Returns the number of `next_`.
int WorldSearch::addWorld(const Board& board, int movedCrate) {
  const int number = worlds_.numberOf(next_);
  work_ += std::ssize(next_.crates);
  if (number < std::ssize(infos_)) return number;
  const int estimate = !board.game().win.cover                        ? 0
                       : bound_.frozenCrate(next_.crates, movedCrate) ? PushBound::kNever
                                                                      : bound_.pushes(next_.crates);
  infos_.push_back({estimate, static_cast<int>(labels_.size())});
  if (estimate >= PushBound::kNever) return number;
  labels_.resize(labels_.size() + slotCount_, INT_MAX);
  work_ += slotCount_;
  return number;
}

void WorldSearch::offer(const Node& node) {
  const int estimate = infos_[node.world].estimate;
  if (estimate >= PushBound::kNever) return;
  if (node.step != kNone) {
    int& known = label(node.world, node.cell);
    if (known <= 2 * node.cost + 1) return;
    known = 2 * node.cost + 1;
  }
  const std::size_t rank = node.cost + estimate - infos_.front().estimate;
  if (rank >= open_.size()) open_.resize(rank + 1);
  open_[rank].push_back(static_cast<int>(nodes_.size()));
  nodes_.push_back(node);
}

void WorldSearch::expand(Board& board, Flood& flood, int number, std::vector<std::uint8_t>& seen) {
  const Node node = nodes_[number];
  const WinConditions win = board.game().win;
  board.enter(worlds_.keys(node.world), worlds_.crates(node.world));
  flood.run(board, node.cell);
  work_ += std::ssize(flood.reached());
  const auto labelNow = [&](int cell) { return 2 * (node.cost + flood.cost(cell)); };
  if (const int walk = flood.cost(board.goal());
      walk != Flood::kUnreached && infos_[node.world].estimate == 0)
    offer({node.world, board.goal(), node.cost + walk, number, board.goal(), kNone});
  for (const auto& [from, step, to, cost, touched] : flood.events()) {
    // An earlier flood of this world may have made this move as cheaply.
    if (labelNow(from) >= label(node.world, from)) continue;
    if (work_ > mostWork_) return;
    const int crate = has(touched, kCrate) ? board.moved(to, board.probes()[step].offset) : 0;
    if (win.cover && crate != 0 && bound_.isDead(crate)) continue;
    worlds_.read(node.world, next_);
    board.apply(next_, from, step, touched);
    offer({addWorld(board, crate), to, node.cost + cost, number, from, step});
  }
  int* const labels = &labels_[infos_[node.world].firstLabel];
  for (const int cell : flood.reached()) {
    labels[slots_[cell]] = std::min(labels[slots_[cell]], labelNow(cell));
    seen[cell] = 1;
  }
}

Answer WorldSearch::solve(Board& board, Flood& flood, int budget, std::vector<std::uint8_t>& seen) {
  const WinConditions win = board.game().win;
  next_ = board.firstWorld();
  worlds_.clear(next_.crates.size());
  infos_.clear();
  nodes_.clear();
  labels_.clear();
  numberCells(board);
  mostWork_ = kWorkPerState * budget + 4 * std::int64_t{board.size()};
  for (std::vector<int>& bucket : open_) bucket.clear();
  work_ = board.size();
  if (win.cover) bound_.load(board);
  // A level that is lost from the start still shows where the player can go.
  addWorld(board, 0);
  if (infos_.front().estimate >= PushBound::kNever) {
    board.enter(next_);
    flood.run(board, board.start());
    for (const int cell : flood.reached()) seen[cell] = 1;
    return Answer::kUnsolvable;
  }
  offer({0, board.start(), 0, kNone});
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile
  for (std::size_t rank = 0; rank < open_.size(); ++rank) {
    while (!open_[rank].empty()) {
      winner_ = open_[rank].back();
      open_[rank].pop_back();
      const Node& node = nodes_[winner_];
      if (win.reach ? node.step == kNone : infos_[node.world].estimate == 0) return Answer::kSolved;
      if (label(node.world, node.cell) != 2 * node.cost + 1) continue;
      expand(board, flood, winner_, seen);
      if (std::ssize(nodes_) > budget || work_ > mostWork_) return Answer::kUnknown;
    }
  }
  return Answer::kUnsolvable;
}

std::vector<Move> WorldSearch::solution(Board& board, Flood& flood) const {
  std::vector<const Node*> chain;
  for (int number = winner_; nodes_[number].parent != kNone; number = nodes_[number].parent)
    chain.push_back(&nodes_[number]);
  std::vector<Move> moves;
  moves.reserve(cost());
  for (auto node = chain.rbegin(); node != chain.rend(); ++node) {
    const Node& before = nodes_[(*node)->parent];
    board.enter(worlds_.keys(before.world), worlds_.crates(before.world));
    flood.run(board, before.cell, (*node)->from);
    flood.trace(board, (*node)->from, moves);
    if ((*node)->step != kNone) moves.push_back(board.moveOf((*node)->from, (*node)->step));
  }
  return moves;
}

}  // namespace tw
