#include "shared/judge/judge.hpp"

#include <algorithm>
#include <bit>
#include <climits>
#include <cstdlib>

#include "shared/base/text.hpp"

namespace tw {
namespace {

// One array holds both the terrain and the best cost so far, so a step reads one number.
constexpr int kOutside = -2;
constexpr int kSolid = -1;
constexpr int kUnreached = INT_MAX;

}  // namespace

std::string_view label(Outcome outcome) {
  constexpr std::array<std::string_view, 6> kLabels{"playable", "no start",      "several starts",
                                                    "no goal",  "several goals", "blocked"};
  return kLabels[static_cast<int>(outcome)];
}

Move moveEndingAt(const Game& game, Position from, int lastStep) {
  Move move{from};
  for (int i = 0; i <= lastStep; ++i) {
    if (game.steps[i].skip > lastStep) move.push_back(from + game.steps[i].offset);
  }
  return move;
}

Judge::Judge(const Game& game) : game_(&game) {
  unsigned dearest = 0;
  for (const Step& step : game.steps) {
    margin_ = std::max({margin_, std::abs(step.offset.row), std::abs(step.offset.column)});
    dearest = std::max<unsigned>(dearest, step.cost);
  }
  buckets_.resize(std::bit_ceil(dearest + 1));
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
    arrivals_.resize(cells);
    offsets_.clear();
    for (const Step& step : game_->steps) offsets_.push_back(step.offset.row * stride_ + step.offset.column);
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
  if (start == kNone) {
    outcome_ = Outcome::kNoStart;
  } else if (level.tiles.find(game_->start.symbol, start + 1) != kNone) {
    outcome_ = Outcome::kManyStarts;
  } else if (goal == kNone) {
    outcome_ = Outcome::kNoGoal;
  } else if (level.tiles.find(game_->goal.symbol, goal + 1) != kNone) {
    outcome_ = Outcome::kManyGoals;
  } else {
    layOut(level);
    start_ = cellAt(level.position(static_cast<int>(start)));
    goal_ = cellAt(level.position(static_cast<int>(goal)));
    outcome_ = search() ? Outcome::kPlayable : Outcome::kBlocked;
  }
  return {outcome_, outcome_ == Outcome::kPlayable ? cost_[goal_] : 0, game_->countFeatures(level)};
}

// Dial's algorithm: costs are small integers, so a ring of buckets replaces the priority queue.
bool Judge::search() {
  const int ring = static_cast<int>(buckets_.size()) - 1;
  const Step* const steps = game_->steps.data();
  const int* const offsets = offsets_.data();
  const int stepsFromGround = static_cast<int>(game_->steps.size());
  const int stepsFromAnywhere = game_->stepsFromAnywhere;
  const int below = stride_;
  int* const cost = cost_.data();

  for (auto& bucket : buckets_) bucket.clear();
  cost[start_] = 0;
  buckets_[0].push_back(start_);
  for (int spent = 0, waiting = 1; waiting > 0 && cost[goal_] > spent; ++spent) {
    auto& bucket = buckets_[spent & ring];
    for (const int cell : bucket) {
      if (cost[cell] != spent) continue;  // reached more cheaply since
      const int end = cost[cell + below] == kSolid ? stepsFromGround : stepsFromAnywhere;
      for (int i = 0; i < end;) {
        const int next = cell + offsets[i];
        if (cost[next] < 0) {
          i = steps[i].skip;
          continue;
        }
        if (const int total = spent + steps[i].cost; total < cost[next] && steps[i].mayStop) {
          cost[next] = total;
          arrivals_[next] = {cell, i};
          buckets_[total & ring].push_back(next);
          ++waiting;
        }
        ++i;
      }
    }
    waiting -= static_cast<int>(bucket.size());
    bucket.clear();
  }
  return cost[goal_] != kUnreached;
}

std::vector<Move> Judge::path() const {
  std::vector<Move> moves;
  if (outcome_ != Outcome::kPlayable) return moves;
  for (int cell = goal_; cell != start_; cell = arrivals_[cell].from) {
    moves.push_back(moveEndingAt(*game_, positionOf(arrivals_[cell].from), arrivals_[cell].step));
  }
  std::ranges::reverse(moves);
  return moves;
}

std::vector<Position> Judge::reachable() const {
  std::vector<Position> region;
  if (outcome_ != Outcome::kBlocked) return region;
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
