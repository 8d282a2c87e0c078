#include "shared/judge/judge.hpp"

#include <algorithm>
#include <bit>
#include <climits>
#include <cstdlib>
#include <utility>

#include "shared/sim/episode.hpp"

namespace tw {
namespace {

// One array holds both the terrain and the best cost so far, so a step reads one number.
constexpr int kOutside = -2;
constexpr int kSolid = -1;
constexpr int kUnreached = INT_MAX;

}  // namespace

std::string_view label(Outcome outcome) {
  constexpr std::array<std::string_view, 7> kLabels{"playable",      "no start", "several starts", "no goal",
                                                    "several goals", "blocked",  "unknown"};
  return kLabels[static_cast<int>(outcome)];
}

Move moveEndingAt(const Game& game, Position from, int lastStep) {
  Move move{from};
  for (int i = 0; i <= lastStep; ++i) {
    if (game.steps[i].skip > lastStep) move.push_back(from + game.steps[i].offset);
  }
  return move;
}

Judge::Judge(const Game& game, int budget) : game_(&game), budget_(budget) {
  unsigned dearest = 0;
  for (const Step& step : game.steps) {
    margin_ = std::max({margin_, std::abs(step.offset.row), std::abs(step.offset.column)});
    dearest = std::max<unsigned>(dearest, step.cost);
  }
  ring_ = static_cast<int>(std::bit_ceil(dearest + 1));
  for (const Tile& tile : game.tiles) {
    initialCost_[static_cast<unsigned char>(tile.symbol)] = tile.open ? kUnreached : kSolid;
  }
}

void Judge::layOut(const Level& level) {
  const std::size_t cells =
      static_cast<std::size_t>(level.rows + 2 * margin_) * (level.columns + 2 * margin_);
  if (stride_ != level.columns + 2 * margin_ || cost_.size() != cells) {
    stride_ = level.columns + 2 * margin_;
    cost_.assign(cells, kOutside);
    // A cell enters a bucket at most once. Most of this memory is never touched.
    buckets_ = std::make_unique_for_overwrite<int*[]>(ring_ * cells);
    probes_.clear();
    for (const Step& step : game_->steps) {
      probes_.push_back({step.offset.row * stride_ + step.offset.column, step.cost, step.skip,
                         step.mayStop ? 0 : kUnreached});
    }
  }
  for (int row = 0; row < level.rows; ++row) {
    std::ranges::transform(level.row(row), cost_.begin() + cellAt({row, 0}),
                           [&](unsigned char symbol) { return initialCost_[symbol]; });
  }
}

Verdict Judge::operator()(const Level& level) {
  constexpr auto kNone = std::string::npos;
  const std::size_t start = level.tiles.find(game_->start.symbol);
  const std::size_t goal = level.tiles.find(game_->goal.symbol);
  int pathCost = 0;
  if (start == kNone) {
    outcome_ = Outcome::kNoStart;
  } else if (level.tiles.find(game_->start.symbol, start + 1) != kNone) {
    outcome_ = Outcome::kManyStarts;
  } else if (goal == kNone) {
    outcome_ = Outcome::kNoGoal;
  } else if (level.tiles.find(game_->goal.symbol, goal + 1) != kNone) {
    outcome_ = Outcome::kManyGoals;
  } else if (game_->judgedBySimulation) {
    Search found = searchForRun(Simulation(*game_, level), kAgentStyle, budget_);
    visited_ = std::move(found.visited);
    outcome_ = found.run.empty() ? Outcome::kBlocked : Outcome::kPlayable;
    if (found.outOfBudget) outcome_ = Outcome::kUnknown;
    if (outcome_ == Outcome::kPlayable) {
      // The player touches the goal without having to stand in it.
      const Position end = level.position(static_cast<int>(goal));
      if (visited_.back() != end) visited_.push_back(end);
      pathCost = static_cast<int>(visited_.size()) - 1;
    }
  } else {
    layOut(level);
    start_ = cellAt(level.position(static_cast<int>(start)));
    goal_ = cellAt(level.position(static_cast<int>(goal)));
    outcome_ = search() ? Outcome::kPlayable : Outcome::kBlocked;
    if (outcome_ == Outcome::kPlayable) pathCost = cost_[goal_];
  }
  return {outcome_, pathCost, game_->countFeatures(level)};
}

// Dial's algorithm: costs are small integers, so a ring of buckets replaces the priority queue.
bool Judge::search() {
  const Probe* const probes = probes_.data();
  const Probe* const endOfAnywhere = probes + game_->stepsFromAnywhere;
  const Probe* const endOfGround = probes + probes_.size();
  const std::size_t ring = ring_ - 1;
  const std::ptrdiff_t below = stride_;
  int* const goal = &cost_[goal_];
  const auto bucket = [&](std::size_t number) { return &buckets_[(number & ring) * cost_.size()]; };
  std::array<int**, 2 * kMaxMoveLength> tails{};
  for (std::size_t i = 0; i <= ring; ++i) tails[i] = bucket(i);

  cost_[start_] = 0;
  *tails[0]++ = &cost_[start_];
  for (int spent = 0, idle = 0; idle < ring_ && *goal > spent; ++spent) {
    const std::span due(bucket(spent), std::exchange(tails[spent & ring], bucket(spent)));
    idle = due.empty() ? idle + 1 : 0;
    for (int* const cell : due) {
      if (*cell != spent) continue;  // reached more cheaply since
      const Probe* const end = cell[below] == kSolid ? endOfGround : endOfAnywhere;
      for (const Probe* probe = probes; probe != end;) {
        int* const next = cell + probe->offset;
        const int known = *next;
        if (known < 0) {
          probe = probes + probe->skip;
          continue;
        }
        // Whether a step is an improvement is close to a coin toss, so it is not branched on.
        const int total = (spent + probe->cost) | probe->noStop;
        int**& tail = tails[total & ring];
        *tail = next;
        tail += total < known ? 1 : 0;
        *next = std::min(total, known);
        ++probe;
      }
    }
  }
  return *goal != kUnreached;
}

/// A move that ends a cheapest path to the cell. The search keeps no trail, since few callers want one.
Move Judge::lastMoveTo(int cell) const {
  const auto open = [&](Position at) { return cost_[cellAt(at)] >= 0; };
  for (int i = 0;; ++i) {
    const int from = cell - probes_[i].offset;
    if (!game_->steps[i].mayStop || cost_[from] < 0 || cost_[from] != cost_[cell] - probes_[i].cost) continue;
    if (i >= game_->stepsFromAnywhere && cost_[from + stride_] != kSolid) continue;
    if (Move move = moveEndingAt(*game_, positionOf(from), i); std::ranges::all_of(move, open)) return move;
  }
}

std::vector<Move> Judge::path() const {
  std::vector<Move> moves;
  if (outcome_ != Outcome::kPlayable) return moves;
  if (game_->judgedBySimulation) {
    for (std::size_t i = 1; i < visited_.size(); ++i) moves.push_back({visited_[i - 1], visited_[i]});
    return moves;
  }
  for (int cell = goal_; cell != start_; cell = cellAt(moves.back().front()))
    moves.push_back(lastMoveTo(cell));
  std::ranges::reverse(moves);
  return moves;
}

std::vector<Position> Judge::reachable() const {
  std::vector<Position> region;
  if (outcome_ != Outcome::kBlocked) return region;
  if (game_->judgedBySimulation) return visited_;
  for (int cell = 0; cell < std::ssize(cost_); ++cell) {
    if (cost_[cell] >= 0 && cost_[cell] != kUnreached) region.push_back(positionOf(cell));
  }
  return region;
}

std::string pathLine(std::span<const Move> path) {
  std::vector<std::string> edges;
  for (const Move& move : path) {
    edges.push_back(text('[', move.front().row, ", ", move.front().column, ", ", move.back().row, ", ",
                         move.back().column, ']'));
  }
  return text(R"(META {"type": "geom", "shape": "path", "group": "path", "data": [)", join(edges, ", "),
              "]}\n");
}

}  // namespace tw
