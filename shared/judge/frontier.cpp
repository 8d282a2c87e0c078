#include "shared/judge/frontier.hpp"

namespace tw {

void Frontier::advance(const Game& game, const Level& level, int column, char origin) {
  const auto arrive = [&](Position at) {
    reached_[level.index(at)] = 1;
    todo_.push_back({at, 0, game.stepsAt(level, at)});
  };
  todo_.swap(waiting_);
  for (int row = 0; row < level.rows; ++row) {
    if (level[{row, column}] != origin) continue;
    reached_.resize(level.size());
    arrive({row, column});
  }
  while (!todo_.empty()) {
    const Branch branch = todo_.back();
    todo_.pop_back();
    for (int i = branch.first; i < branch.end;) {
      const Step& step = game.steps[i];
      const Position at = branch.from + step.offset;
      const bool inside = level.contains(at);
      if (inside && at.column > column) waiting_.push_back({branch.from, i, step.skip});
      if (!inside || at.column > column || !game.isOpen(level[at])) {
        i = step.skip;
        continue;
      }
      if (step.mayStop && reached_[level.index(at)] == 0) arrive(at);
      ++i;
    }
  }
}

}  // namespace tw
