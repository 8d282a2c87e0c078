#include "shared/import/marks.hpp"

#include <algorithm>
#include <tuple>

#include "shared/judge/judge.hpp"

namespace tw {
namespace {

constexpr std::size_t kPlacesTried = 6;  // for each mark

std::string symbolsOf(const Game& game, const Mark& mark) {
  return mark.symbol == game.start.symbol ? game.symbolsOf(game.is.start) : text(mark.symbol);
}

/// The best places for a mark, best first. One that is already there stays.
std::vector<Position> placesFor(const Game& game, const Level& level, const Mark& mark) {
  if (const auto present = level.findAny(symbolsOf(game, mark)); !present.empty()) return {present.front()};
  const bool goal = mark.symbol == game.goal.symbol;
  const Range usual = game.columnsFor(mark, level.columns);
  const auto rank = [&](Position at) {
    const bool inAir = game.hasGravity() && !has(game.ground(), game.contentAt(level, at + Position{1, 0}));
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
  const auto lacks = [&](char symbol) { return level.tiles.find(symbol) == std::string::npos; };
  return (lacks(game.start.symbol) && std::ranges::all_of(game.symbolsOf(game.is.start), lacks)) ||
         (game.win.reach && lacks(game.goal.symbol));
}

std::string describeLack(const Game& game) {
  return text("no start (", game.start.symbol, ')',
              game.win.reach ? text(" or no goal (", game.goal.symbol, ')') : "");
}

Level withMarks(const Game& game, Level level) {
  if (!lacksMarks(game, level)) return level;
  Judge judge(game);
  std::optional<Level> first;
  const std::vector<Position> goals =
      game.win.reach ? placesFor(game, level, game.goal) : std::vector<Position>{{-1, -1}};
  for (const Position start : placesFor(game, level, game.start)) {
    for (const Position goal : goals) {
      if (start == goal) continue;
      Level marked = level;
      if (marked[start] == game.empty()) marked[start] = game.start.symbol;
      if (game.win.reach) marked[goal] = game.goal.symbol;
      if (judge(marked).playable()) return marked;
      if (!first) first = std::move(marked);
    }
  }
  return first.value_or(level);
}

}  // namespace tw
