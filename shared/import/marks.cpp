#include "shared/import/marks.hpp"

#include <algorithm>
#include <tuple>
#include <unordered_set>

#include "shared/judge/judge.hpp"

namespace tw {
namespace {

constexpr std::size_t kPlacesTried = 6;  // for each mark

bool has(const Level& level, const Mark& mark) { return level.tiles.find(mark.symbol) != std::string::npos; }

/// The best places for a mark, best first. One that is already there stays.
std::vector<Position> placesFor(const Game& game, const Level& level, const Mark& mark) {
  if (has(level, mark)) return {level.find(mark.symbol).front()};
  const bool goal = mark.symbol == game.goal.symbol;
  const bool climb = game.goal.columns.first <= game.start.columns.last;
  const int shift = goal && !climb ? level.columns - game.columns : 0;
  const auto rank = [&](Position at) {
    const int column = at.column - shift;
    const bool inAir = game.stepsAt(level, at) < std::ssize(game.steps);
    const int astray = std::max({0, mark.columns.first - column, column - mark.columns.last});
    const int height = goal && climb ? at.row : -at.row;
    return std::tuple(inAir, astray, height, goal ? -column : column);
  };
  std::vector<Position> places = level.find(game.empty());
  std::erase_if(places,
                [&](Position at) { return (game.allowedAt(level, at) & game.setOf(mark.symbol)) == 0; });
  const std::size_t kept = std::min(places.size(), kPlacesTried);
  std::ranges::partial_sort(places, places.begin() + kept, {}, rank);
  places.resize(kept);
  return places;
}

/// Where windows of `size` begin along `length`, the last one flush with the end.
std::vector<int> offsets(int length, int size) {
  std::vector<int> found;
  for (int at = 0; at < length - size; at += size / 4) found.push_back(at);
  found.push_back(std::max(0, length - size));
  return found;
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

std::vector<Level> playableSegments(const Game& game, std::span<const Level> levels) {
  Judge judge(game);
  std::vector<Level> segments;
  std::unordered_set<std::string> seen;
  for (const Level& level : levels) {
    const int rows = std::min(level.rows, game.rows);
    const int columns = std::min(level.columns, game.columns);
    for (const int row : offsets(level.rows, game.rows)) {
      for (const int column : offsets(level.columns, game.columns)) {
        Level segment = level.window({row, column}, rows, columns);
        for (char& symbol : segment.tiles) {
          const bool mark = symbol == game.start.symbol || symbol == game.goal.symbol;
          if (mark && segment.size() < level.size()) symbol = game.empty();
        }
        segment = withMarks(game, std::move(segment));
        if (judge(segment).playable() && seen.insert(segment.tiles).second)
          segments.push_back(std::move(segment));
      }
    }
  }
  return segments;
}

}  // namespace tw
