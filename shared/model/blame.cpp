#include "shared/model/blame.hpp"

#include <algorithm>

#include "shared/model/draft.hpp"

namespace tw {

std::optional<Range> blame(const Game& game, const PairRules& rules, const Level& level, int asked) {
  int stride = 0;
  for (const Step& step : game.steps) stride = std::max(stride, step.offset.column);
  const auto columnsOfMark = [&](const Mark& mark) {
    std::vector<int> columns;
    for (const Position at : level.find(mark.symbol)) columns.push_back(at.column);
    std::ranges::sort(columns);
    return columns;
  };
  const std::vector<int> starts = columnsOfMark(game.start);
  const std::vector<int> goals = columnsOfMark(game.goal);

  Draft draft(game, level.columns);
  for (int column = 0; column < level.columns; ++column) {
    draft.append(level);
    const auto repeatsHere = [&](const std::vector<int>& marks) {
      return marks.size() > 1 && marks[1] == column;
    };
    if (!isWellFormed(game, rules, level, {column, column}) || repeatsHere(starts) || repeatsHere(goals)) {
      return Range{column, column};
    }
    if (draft.features() > asked) return Range{column - game.feature.columns + 1, column};
    if (starts.empty() && column == game.start.columns.last) return game.start.columns;
    if (goals.empty() && column == game.goal.columns.last) return game.goal.columns;
    if (draft.doomed()) {
      // A route is lost over the last two moves' worth of columns, or where the goal was put.
      const int from = goals.empty() ? column : std::min(column, goals.front());
      return Range{std::max(0, from - 2 * stride), column};
    }
  }
  if (draft.features() < asked) return Range{level.columns / 2, level.columns - 1};
  return std::nullopt;
}

}  // namespace tw
