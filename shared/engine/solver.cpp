#include "shared/engine/solver.hpp"

namespace tw {

Answer Solver::solve(const Level& level) {
  board_.load(level);
  const WinConditions win = board_.game().win;
  if (!win.collect && !win.cover && board_.eventful() == 0) {
    method_ = Method::kFlood;
    floodCost_ = flood_.runToGoal(board_);
    return floodCost_ == Flood::kUnreached ? Answer::kUnsolvable : Answer::kSolved;
  }
  seen_.assign(board_.size(), 0);
  method_ = win.collect ? Method::kCollecting : Method::kWorlds;
  return win.collect ? collecting_.solve(board_, budget_, seen_)
                     : worlds_.solve(board_, flood_, budget_, seen_);
}

int Solver::cost() const {
  if (method_ == Method::kFlood) return floodCost_;
  return method_ == Method::kWorlds ? worlds_.cost() : collecting_.cost();
}

std::vector<Move> Solver::solution() {
  if (method_ == Method::kWorlds) return worlds_.solution(board_, flood_);
  if (method_ == Method::kCollecting) return collecting_.solution(board_);
  std::vector<Move> moves;
  moves.reserve(cost());
  flood_.trace(board_, board_.goal(), moves);
  return moves;
}

std::vector<Position> Solver::reachable() const {
  std::vector<Position> region;
  for (int cell = 0; cell < board_.size(); ++cell) {
    if (method_ == Method::kFlood ? flood_.cost(cell) != Flood::kUnreached : seen_[cell] != 0)
      region.push_back(board_.positionOf(cell));
  }
  return region;
}

std::optional<Position> Solver::lostCrate() {
  PushBound bound;
  bound.load(board_);
  const std::vector<int>& crates = board_.firstWorld().crates;
  for (const int crate : crates) {
    if (bound.isDead(crate)) return board_.positionOf(crate);
  }
  const std::optional<int> frozen = bound.frozenCrate(crates);
  return frozen ? std::optional(board_.positionOf(*frozen)) : std::nullopt;
}

std::optional<std::pair<Position, Position>> Solver::rivalPickups() const {
  const auto cells = collecting_.rivals();
  if (!cells) return std::nullopt;
  return std::pair(board_.positionOf(cells->first), board_.positionOf(cells->second));
}

std::int64_t Solver::work() const {
  if (method_ == Method::kFlood) return board_.size();
  return method_ == Method::kWorlds ? worlds_.work() : collecting_.work();
}

}  // namespace tw
