#include "shared/model/blame.hpp"

#include <algorithm>

#include "shared/model/decoder_state.hpp"

namespace tw {

std::optional<Range> blame(const Model& model, const Level& level, int asked) {
  const Game& game = model.game;
  const PairRules& rules = model.card.pairs;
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

  DecoderState decoder(model, level.columns);
  for (int column = 0; column < level.columns; ++column) {
    decoder.append(level);
    const auto repeatsHere = [&](const std::vector<int>& marks) {
      return marks.size() > 1 && marks[1] == column;
    };
    if (!isWellFormed(game, rules, level, {column, column}) || repeatsHere(starts) || repeatsHere(goals)) {
      return Range{column, column};
    }
    if (decoder.features() > asked) return Range{column - game.feature().pattern.columns + 1, column};
    if (starts.empty() && column == game.start.columns.last) return game.start.columns;
    if (goals.empty() && column == game.goal.columns.last) return game.goal.columns;
    if (decoder.doomed()) {
      // A route is lost over the last two moves' worth of columns, or where the goal was put.
      const int from = goals.empty() ? column : std::min(column, goals.front());
      return Range{std::max(0, from - 2 * stride), column};
    }
  }
  if (decoder.features() < asked) return Range{level.columns / 2, level.columns - 1};
  // The decoder knows nothing of keys, enemies or limits, so it cannot say where those went wrong.
  if (!game.isPlainRoute() && !Judge(game)(level).playable()) return Range{0, level.columns - 1};
  return std::nullopt;
}

}  // namespace tw
