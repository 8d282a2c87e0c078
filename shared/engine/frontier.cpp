#include "shared/engine/frontier.hpp"

namespace tw {

void Frontier::advance(const Game& game, const Level& level, int column, char origin) {
  const auto arrive = [&, end = static_cast<int>(game.steps.size())](Position at) {
    reached_[level.index(at)] = 1;
    todo_.push_back({at, 0, end});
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
    walkSteps(game.steps.data(), branch.first, branch.end, [&](const Step& step, int number) {
      const Position at = game.wrapped(level, branch.from + step.offset);
      const int content = game.contentAt(level, at);
      if (content != kOutside && at.column > column) {
        waiting_.push_back({branch.from, number, step.skip});
        return false;
      }
      // A key may yet come, so a lock is taken to be open wherever the empty tile would do.
      if (!has(step.cells, content) && !(has(game.is.lock, content) && has(step.cells, 0))) return false;
      if (step.mayStop && reached_[level.index(at)] == 0) arrive(at);
      return true;
    });
  }
}

}  // namespace tw
