#include "shared/planner/teacher.hpp"

#include <algorithm>

#include "shared/judge/floor.hpp"

namespace tw {
namespace {

/// The first place, from the left, at which the level has what is being placed and the sketch does not yet.
Position placeOf(const Draft& draft, const Level& level) {
  const Level& stamp = draft.stamp();
  const Sketch& sketch = draft.sketch();
  const auto isFresh = [&](Position corner) {
    for (int i = 0; i < stamp.size(); ++i) {
      if (sketch[sketch.cellAt(corner + stamp.position(i))].allowed !=
          draft.planner().game.setOf(stamp.tiles[i]))
        return true;
    }
    return false;
  };
  for (Position at; at.column < level.columns; ++at.column) {
    for (at.row = 0; at.row < level.rows; ++at.row) {
      if (level.shows(stamp, at) && isFresh(at)) return at;
    }
  }
  return draft.placement().corner();
}

int tileOption(const Draft& draft, const Level& level) {
  const Game& game = draft.planner().game;
  const Sketch& sketch = draft.sketch();
  const Position here = sketch.positionOf(draft.filling().cell());
  bool restEmpty = !draft.planner().fromAbove;
  for (Position at = here; restEmpty && at.row >= 0; --at.row)
    restEmpty = level[at] == game.empty() || !sketch.undecided(sketch.cellAt(at));
  return restEmpty ? draft.restOption() : game.indexOf(level[here]);
}

}  // namespace

std::vector<Move> Teacher::movesOf(const Level& level, bool fromStart) {
  const Game& game = planner_->game;
  if (planner_->alongLongest && !fromStart) {
    std::vector<Position> path = traceLongestPath(game, level);
    const auto placeOn = [&](const Mark& mark) {
      return std::ranges::find(path, level.find(mark.symbol).front());
    };
    if (placeOn(game.start) > placeOn(game.goal)) std::ranges::reverse(path);
    std::vector<Move> moves;
    for (std::size_t i = 1; i < path.size(); ++i) moves.push_back({{path[i - 1], path[i]}});
    if (placeOn(game.start) != path.end() && placeOn(game.goal) != path.end()) return moves;
  }
  return solver_.solve(level) == Answer::kSolved ? solver_.solution() : std::vector<Move>();
}

std::optional<Teacher::Walk> Teacher::walkOf(const Level& level, bool fromStart) {
  const Game& game = planner_->game;
  const MoveMenu& menu = planner_->menu;
  const std::vector<Move> moves = movesOf(level, fromStart);
  if (moves.empty()) return std::nullopt;
  Walk walk{moves.front().tiles.front()};
  Level unput = level;
  const auto putDown = [&](std::span<const Position> tiles) {
    for (std::size_t i = 0; i < tiles.size(); ++i) {
      const char symbol = unput[tiles[i]];
      // Only the last visit to the goal wins.
      if (!game.among(planner_->puts, symbol) ||
          (symbol == game.goal.symbol && !planner_->alongLongest && &tiles[i] != &moves.back().tiles.back()))
        continue;
      unput[tiles[i]] = game.empty();
      if (game.among(game.is.lock, symbol)) std::ranges::replace(unput.tiles, symbol, game.empty());
      walk.options.push_back(menu.optionToPut(game.indexOf(symbol)));
      if (tiles.size() > 1) walk.options.push_back(static_cast<int>(tiles.size() - 1 - i));
    }
  };
  putDown({&walk.from, 1});
  board_.load(level);
  World world = board_.firstWorld();
  for (const Move& move : moves) {
    const int from = board_.cellAt(move.tiles.front());
    int stop = -1;
    CellSet contents = 0;
    board_.forEachMove(from, [&](int step, int to, CellSet touched) {
      if (stop < 0 && to == board_.cellAt(move.tiles.back()) && board_.moveOf(from, step) == move)
        std::tie(stop, contents) = std::pair(step, touched);
    });
    if (stop < 0 || menu.picksFor(stop).empty()) return std::nullopt;
    for (const MoveMenu::Pick pick : menu.picksFor(stop)) walk.options.push_back(pick.option);
    putDown(std::span(move.tiles).subspan(1));
    board_.apply(world, from, stop, contents);
    board_.enter(world);
  }
  return walk;
}

bool Teacher::teach(const Level& level, Brief brief, const Pupil& pupil) {
  Draft draft(*planner_, std::move(brief));
  Walk walk;
  if (draft.brief().routed) {
    std::optional<Walk> found = walkOf(level, !draft.level().find(planner_->game.start.symbol).empty());
    if (!found) return false;
    walk = *std::move(found);
  }
  for (std::size_t walked = 0; !draft.finished();) {
    int option = MoveMenu::kEndOption;
    if (draft.question().choice == Choice::kTile)
      option = tileOption(draft, level);
    else if (draft.question().choice == Choice::kPlace)
      option = draft.placement().optionFor(draft.stamp().size() == 0 ? walk.from : placeOf(draft, level));
    else if (walked < walk.options.size())
      option = walk.options[walked++];
    option = std::clamp(option, 0, draft.question().options - 1);
    pupil(draft, option);
    draft.choose(option);
  }
  return true;
}

}  // namespace tw
