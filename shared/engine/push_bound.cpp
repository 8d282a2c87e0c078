#include "shared/engine/push_bound.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace tw {
namespace {

constexpr std::size_t kMostMatched = 6;

}  // namespace

void PushBound::load(Board& board) {
  board_ = &board;
  const Game& game = board.game();
  board.enter(game.is.key, {});
  directions_.clear();
  CellSet enterable = game.is.open;
  for (const Step& step : game.steps) {
    if (step.action == Action::kPush) directions_.push_back(board.offsetOf(step.offset));
    if (step.action == Action::kDig) enterable |= step.cells;
  }
  blocked_.resize(board.size());
  for (int cell = 0; cell < board.size(); ++cell)
    blocked_[cell] = has(enterable, board.content(cell)) ? 0 : 1;
  const std::vector<int>& targets = board.targets();
  nearest_.resize(board.size());
  pullFrom(targets, nearest_);
  toTarget_.resize(targets.size() > kMostMatched ? 0 : targets.size() * board.size());
  for (std::size_t i = 0; i * board.size() < toTarget_.size(); ++i)
    pullFrom({&targets[i], 1}, std::span(toTarget_).subspan(i * board.size(), board.size()));
}

void PushBound::pullFrom(std::span<const int> targets, std::span<int> distances) {
  std::ranges::fill(distances, kNever);
  for (const int target : targets) distances[target] = 0;
  scratch_.assign(targets.begin(), targets.end());
  for (std::size_t next = 0; next < scratch_.size(); ++next) {
    const int cell = scratch_[next];
    for (const int direction : directions_) {
      const int before = board_->moved(cell, -direction);
      if (blocked_[before] != 0 || blocked_[board_->moved(before, -direction)] != 0 ||
          distances[before] != kNever)
        continue;
      distances[before] = distances[cell] + 1;
      scratch_.push_back(before);
    }
  }
}

bool PushBound::canMove(int crate) const {
  return std::ranges::any_of(directions_, [&](int direction) {
    const int ahead = board_->moved(crate, direction);
    return (blocked_[ahead] | blocked_[board_->moved(crate, -direction)]) == 0 && !isDead(ahead);
  });
}

std::optional<int> PushBound::frozenCrate(std::span<const int> crates, int moved) {
  // All are taken to be frozen, and each that can move even so is set free, which may free others.
  for (const int crate : crates) blocked_[crate] = 1;
  bool settled = false;
  while (!settled && (moved == 0 || (blocked_[moved] != 0 && !canMove(moved)))) {
    settled = true;
    for (const int crate : crates) {
      if (blocked_[crate] == 0 || !canMove(crate)) continue;
      blocked_[crate] = 0;
      settled = false;
    }
  }
  std::optional<int> frozen;
  for (const int crate : crates) {
    if (std::exchange(blocked_[crate], 0) != 0 && settled && nearest_[crate] > 0 && !frozen) frozen = crate;
  }
  return frozen;
}

int PushBound::pushes(std::span<const int> crates) {
  if (toTarget_.empty() || crates.size() != board_->targets().size()) {
    std::int64_t sum = 0;
    for (const int crate : crates) sum += nearest_[crate];
    return static_cast<int>(std::min<std::int64_t>(sum, kNever));
  }
  // The cheapest matching: best[taken] gives the first crates those targets.
  std::array<int, 1 << kMostMatched> best;
  best[0] = 0;
  const unsigned all = (1U << crates.size()) - 1;
  const std::size_t cells = nearest_.size();
  static constexpr auto kLastCrate = [] {
    std::array<std::uint8_t, 1 << kMostMatched> last{};
    for (unsigned taken = 1; taken < last.size(); ++taken) last[taken] = std::popcount(taken) - 1;
    return last;
  }();
  for (unsigned taken = 1; taken <= all; ++taken) {
    const int* const distances = &toTarget_[crates[kLastCrate[taken]]];
    int least = kNever;
    for (unsigned rest = taken; rest != 0; rest &= rest - 1) {
      const int target = std::countr_zero(rest);
      least = std::min(least, best[taken ^ 1U << target] + distances[target * cells]);
    }
    best[taken] = least;
  }
  return best[all];
}

}  // namespace tw
