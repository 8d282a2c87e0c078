#include "shared/engine/flood.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace tw {

Flood::Flood(const Game& game) {
  const unsigned dearest = std::ranges::max(game.steps, {}, &Step::cost).cost;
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
  std::array<int*, 2 * kMaxMoveLength> tails;
  for (std::size_t i = 0; i <= ring; ++i) tails[i] = bucket(i);
  // Whether a step is an improvement is close to a coin toss, so it is not branched on.
  const auto relax = [&tails, cost, ring](int to, int total) {
    const int known = cost[to];
    int*& tail = tails[total & ring];
    *tail = to;
    tail += total < known ? 1 : 0;
    cost[to] = std::min(total, known);
  };
  relax(from, 0);
  for (std::size_t spent = 0, idle = 0; idle <= ring && std::cmp_greater(cost[until], spent); ++spent) {
    const std::span due(bucket(spent), std::exchange(tails[spent & ring], bucket(spent)));
    idle = due.empty() ? idle + 1 : 0;
    for (const int cell : due) {
      if (std::cmp_equal(cost[cell], spent)) expand(cell, static_cast<int>(spent), relax);
    }
  }
}

void Flood::runToGoal(const Board& board) {
  if (board.game().wraps || !board.plainSteps().empty()) return run(board, board.start(), board.goal());
  prepare(board);
  onlyReachedAreSet_ = false;
  const std::span probes = board.probes();
  search(board.start(), board.goal(), [&board, probes](int cell, int spent, const auto& relax) {
    walkSteps(probes.data(), 0, static_cast<int>(probes.size()),
              [&](const Board::Probe& probe, int /*step*/) {
                if (!has(probe.cells, board.content(cell + probe.offset))) return false;
                relax(cell + probe.offset, (spent + probe.cost) | probe.noStop);
                return true;
              });
  });
}

/// Breadth first, and with no branch that depends on a tile. What is eventful is then approached from
/// outside.
void Flood::spreadEvenly(const Board& board, int from, int until) {
  const CellSet quiet = ~board.eventful();
  const std::span steps = board.plainSteps();
  const std::uint8_t* const contents = board.contents();
  int* const cost = cost_.data();
  int* tail = reached_.data();
  cost[*tail++ = from] = 0;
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
  while (cost_[to] > 0) {
    const int last = *std::ranges::find_if(board.stops(), [&](int step) {
      const int from = board.moved(to, -probes[step].offset);
      return cost_[from] == cost_[to] - probes[step].cost && board.allows(from, step, board.eventful());
    });
    to = board.moved(to, -probes[last].offset);
    moves.push_back(board.moveOf(to, last));
  }
  std::reverse(moves.begin() + first, moves.end());
}

}  // namespace tw
