#include "shared/import/marks.hpp"

#include <algorithm>
#include <tuple>

#include "shared/judge/judge.hpp"

namespace tw {
namespace {

constexpr std::size_t kPlacesTried = 6;  // for each mark

bool has(const Level& level, const Mark& mark) { return level.tiles.find(mark.symbol) != std::string::npos; }

/// The best places for a mark, best first. One that is already there stays.
std::vector<Position> placesFor(const Game& game, const Level& level, const Mark& mark) {
  if (has(level, mark)) return {level.find(mark.symbol).front()};
  const bool goal = mark.symbol == game.goal.symbol;
  const Range usual = game.columnsFor(mark, level.columns);
  const auto rank = [&](Position at) {
    const bool inAir = game.stepsAt(level, at) < std::ssize(game.steps);
    const int astray = std::max({0, usual.first - at.column, at.column - usual.last});
    const int height = goal && game.isClimb() ? at.row : -at.row;
    return std::tuple(inAir, astray, height, goal == game.leadsRight() ? -at.column : at.column);
  };
  std::vector<Position> places = level.find(game.empty());
  std::erase_if(places,
                [&](Position at) { return (game.allowedAt(level, at) & game.setOf(mark.symbol)) == 0; });
  const std::size_t kept = std::min(places.size(), kPlacesTried);
  std::ranges::partial_sort(places, places.begin() + kept, {}, rank);
  places.resize(kept);
  return places;
}

}  // namespace

bool lacksMarks(const Game& game, const Level& level) {
  return !has(level, game.start) || !has(level, game.goal);
}

Level withMarks(const Game& game, Level level) {
  if (!lacksMarks(game, level)) return level;
  Judge judge(game);
  std::optional<Level> first;
  const std::vector<Position> goals = placesFor(game, level, game.goal);
  for (const Position start : placesFor(game, level, game.start)) {
    for (const Position goal : goals) {
      if (start == goal) continue;
      Level marked = level;
      marked[start] = game.start.symbol;
      marked[goal] = game.goal.symbol;
      if (judge(marked).playable()) return marked;
      if (!first) first = std::move(marked);
    }
  }
  return first.value_or(level);
}

}  // namespace tw
