#include "shared/engine/flood.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace tw {

Flood::Flood(const Game& game) {
  unsigned dearest = 0;
  for (const Step& step : game.steps) {
    mayTilt_ &= std::abs(step.offset.column) <= step.cost;
    dearest = std::max<unsigned>(dearest, 2 * step.cost);
  }
  ring_ = static_cast<int>(std::bit_ceil(dearest + 1));
}

void Flood::prepare(const Board& board) {
  if (std::ssize(cost_) != board.size()) {
    cost_.assign(board.size(), kUnreached);
    reached_.resize(board.size());
    // A cell enters a bucket at most once. Most of this memory is never touched.
    buckets_ = std::make_unique_for_overwrite<int[]>(ring_ * cost_.size());
  } else if (onlyReachedAreSet_) {
    for (const int cell : reached()) cost_[cell] = kUnreached;
  } else {
    std::ranges::fill(cost_, kUnreached);
  }
}

/// Dial's algorithm: costs are small integers, so a ring of buckets replaces the priority queue.
/// `expand(cell, spent, relax)` calls `relax(to, total)` for each move from a cell.
template <typename Expand>
void Flood::search(int from, int until, const Expand& expand) {
  int* const cost = cost_.data();
  const std::size_t ring = ring_ - 1;
  const auto bucket = [first = buckets_.get(), size = cost_.size(), ring](std::size_t number) {
    return first + (number & ring) * size;
  };
  std::array<int*, 4 * kMaxMoveLength> tails;
  for (std::size_t i = 0; i <= ring; ++i) tails[i] = bucket(i);
  const auto relax = [&tails, cost, ring](std::ptrdiff_t to, int total) {
    if (total >= cost[to]) return;
    cost[to] = total;
    *tails[total & ring]++ = static_cast<int>(to);
  };
  relax(origin_ = from, 0);
  // The goal's own bucket is finished too, since a step may cost nothing and trace() needs every cheapest
  // way.
  for (int spent = 0, idle = 0; idle < ring_ && cost[until] >= spent; ++spent) {
    int* const first = bucket(spent);
    int*& tail = tails[spent & ring];
    idle = tail == first ? idle + 1 : 0;
    for (const int* cell = first; cell != tail; ++cell) {
      if (cost[*cell] == spent) expand(*cell, spent, relax);
    }
    tail = first;
  }
}

int Flood::runToGoal(const Board& board) {
  if (board.game().wraps || !board.plainSteps().empty()) {
    run(board, board.start(), board.goal());
    return cost_[board.goal()];
  }
  prepare(board);
  onlyReachedAreSet_ = false;
  const int across = board.positionOf(board.goal()).column - board.positionOf(board.start()).column;
  tilt_ = !mayTilt_ ? 0 : across < 0 ? -1 : 1;
  tilted_.assign(board.probes().begin(), board.probes().end());
  for (std::size_t i = 0; i < tilted_.size(); ++i) tilted_[i].cost = tiltedCost(board.game().steps[i]);
  search(board.start(), board.goal(),
         [contents = board.contents(), probes = tilted_.data(), count = static_cast<int>(tilted_.size())](
             std::ptrdiff_t cell, int spent, const auto& relax) {
           walkSteps(probes, 0, count, [&](const Board::Probe& probe, int /*step*/) {
             if (!has(probe.cells, contents[cell + probe.offset])) return false;
             if (probe.mayStop) relax(cell + probe.offset, spent + probe.cost);
             return true;
           });
         });
  const int tilted = cost_[board.goal()];
  return tilted == kUnreached ? kUnreached : tilted + tilt_ * across;
}

/// Breadth first, and with no branch that depends on a tile. What is eventful is then approached from
/// outside.
void Flood::spreadEvenly(const Board& board, int from, int until) {
  const CellSet quiet = ~board.eventful();
  const std::span steps = board.plainSteps();
  const std::uint8_t* const contents = board.contents();
  int* const cost = cost_.data();
  int* tail = reached_.data();
  cost[*tail++ = origin_ = from] = 0;
  for (const int* next = reached_.data(); next != tail && *next != until; ++next) {
    const int cell = *next;
    const int total = cost[cell] + 1;
    for (const Board::Probe& step : steps) {
      const int to = cell + step.offset;
      const int known = cost[to];
      const int fresh =
          static_cast<int>((step.cells & quiet) >> contents[to] & 1) & static_cast<int>(known > total);
      *tail = to;
      tail += fresh;
      cost[to] = known ^ ((known ^ total) & -fresh);
    }
  }
  reachedCount_ = tail - reached_.data();
  onlyReachedAreSet_ = true;
  board.forEachEventful([&](int cell) {
    for (const int step : board.stops()) {
      const Board::Probe& probe = board.probes()[step];
      const int before = cell - probe.offset;
      if (has(probe.cells, contents[cell]) && cost[before] != kUnreached && board.allows(before, step))
        events_.push_back({before, step, cell, cost[before] + 1, only(contents[cell])});
    }
  });
}

void Flood::run(const Board& board, int from, int until) {
  prepare(board);
  tilt_ = 0;
  onlyReachedAreSet_ = until == 0;
  events_.clear();
  if (!board.plainSteps().empty()) return spreadEvenly(board, from, until);
  reachedCount_ = 0;
  const std::span probes = board.probes();
  search(from, until, [&, probes, eventful = board.eventful()](int cell, int spent, const auto& relax) {
    reached_[reachedCount_++] = cell;
    board.forEachMove(cell, [&](int step, int to, CellSet touched) {
      if ((touched & eventful) == 0) return relax(to, spent + probes[step].cost);
      events_.push_back({cell, step, to, spent + probes[step].cost, touched});
    });
  });
}

/// The search keeps no trail, since few callers want one.
void Flood::trace(const Board& board, int to, std::vector<Move>& moves) const {
  const auto first = std::ssize(moves);
  const std::span probes = board.probes();
  while (to != origin_) {
    const int last = *std::ranges::find_if(board.stops(), [&](int step) {
      const int from = board.moved(to, -probes[step].offset);
      return cost_[from] == cost_[to] - tiltedCost(board.game().steps[step]) &&
             board.allows(from, step, board.eventful());
    });
    to = board.moved(to, -probes[last].offset);
    moves.push_back(board.moveOf(to, last));
  }
  std::reverse(moves.begin() + first, moves.end());
}

}  // namespace tw
