#include "shared/planner/route.hpp"

#include <algorithm>
#include <bit>
#include <climits>
#include <utility>

namespace tw {
namespace {

using Kind = MoveMenu::Entry::Kind;

bool wantsCrate(const Step& step) { return step.cells == only(kCrate); }

/// Without the columns at either end that would share a window with what is already placed, if any are left.
Range clearOfFeatures(const Sketch& sketch, Range columns) {
  const Level& level = sketch.level();
  const auto crowded = [&](int column) {
    for (Position at{0, std::max(0, column - 2)}; at.column <= std::min(column + 2, level.columns - 1);
         ++at.column) {
      for (at.row = 0; at.row < level.rows; ++at.row) {
        if (std::has_single_bit(sketch[sketch.cellAt(at)].allowed)) return true;
      }
    }
    return false;
  };
  Range clear = columns;
  while (clear.first <= clear.last && crowded(clear.last)) --clear.last;
  while (clear.first <= clear.last && crowded(clear.first)) ++clear.first;
  return clear.first <= clear.last ? clear : columns;
}

}  // namespace

Route::Route(const Planner& planner)
    : planner_(&planner), hints_(planner.menu.pages().size()), puzzle_(planner.game) {
  lastMoves_.fill(-1);
}

void Route::begin(Sketch& sketch, Position at) {
  const Game& game = planner_->game;
  at_ = at;
  puzzle_.begin(sketch.cellAt(at));
  lastCells_ = {sketch.cellAt(at)};
  sketch.narrow(lastCells_[0], planner_->alongLongest ? game.is.open : game.is.start);
  if (!planner_->alongLongest && std::has_single_bit(game.is.start))
    sketch.reserve(lastCells_[0], std::countr_zero(game.is.start));
  sketch.markEntered(lastCells_[0], true);
  if (!planner_->alongLongest) put_ = game.setOf(game.start.symbol);
  if (planner_->fromAbove) legs_.begin(sketch, lastCells_[0]);
  goalColumns_ = planner_->windows.known() && game.win.reach && game.hasGravity()
                     ? clearOfFeatures(sketch, game.goal.columns)
                     : game.goal.columns;
}

int Route::cellAt(const Sketch& sketch, Position offset) const {
  const Position at = planner_->game.wrapped(sketch.level(), at_ + offset);
  return sketch.level().contains(at) ? sketch.cellAt(at) : 0;
}

TileSet Route::tilesFor(const Step& step) const {
  const auto tiles = static_cast<TileSet>(step.cells);
  return has(tiles, 0) ? tiles | opened_ : tiles & ~opened_;
}

bool Route::admits(const Sketch& sketch, const Step& step, int cell) const {
  const Game& game = planner_->game;
  const Sketch::Cell& known = sketch[cell];
  if (cell == 0) return has(step.cells, kOutside);
  if (known.crate) return has(step.cells, kCrate);
  if (wantsCrate(step))
    return !known.entered &&
           (known.allowed & game.is.crate & (sketch.undecided(cell) ? ~exhausted_ : ~0U)) != 0;
  const bool vacated = known.entered && (known.allowed & ~game.is.crate) == 0;
  return vacated ? has(step.cells, 0) : (known.allowed & tilesFor(step)) != 0;
}

bool Route::keepsRouteShortest(const Sketch& sketch, int cell) const {
  // A door was a wall on the way to its key, so it makes no short cut there.
  const Game& game = planner_->game;
  const bool mayBeDoor = (opened_ & game.markTiles()) != 0;
  return !legs_.isDetour(sketch, cell) &&
         (mayBeDoor || sketch.isFloor(cell) || legs_.slack(sketch, cell) >= 0);
}

/// Past the goal's columns, or where there is no ground to be had.
bool Route::overshoots(Position at) const {
  const Game& game = planner_->game;
  const bool overPit = game.hasGravity() && !game.solidOutside && at.row == game.rows - 1 &&
                       (game.is.ladder | game.is.rope) == 0;
  if (overPit) return true;
  return game.win.reach && game.hasGravity() && !game.isClimb() &&
         (game.leadsRight() ? at.column > goalColumns_.last : at.column < goalColumns_.first);
}

/// Whether a move would leave the goal no place on the ground. That is likely only where its columns are few.
bool Route::spoilsGoal(const Sketch& sketch, int stop) const {
  const Game& game = planner_->game;
  const int column = (at_ + game.steps[stop].offset).column;
  if (goalColumns_ == game.goal.columns || column < goalColumns_.first - 2 || column > goalColumns_.last + 2)
    return false;
  Sketch after = sketch;
  for (int number = stop; number >= 0; number = game.steps[number].parent) {
    if (const int cell = cellAt(sketch, game.steps[number].offset); cell != 0)
      after.narrow(cell, tilesFor(game.steps[number]));
  }
  const int goal = game.indexOf(game.goal.symbol);
  for (Position at{std::max(0, game.rows - 3), 0}; at.row < game.rows; ++at.row) {
    for (at.column = goalColumns_.first; at.column <= goalColumns_.last; ++at.column) {
      const int cell = after.cellAt(at);
      if (has(after[cell].allowed, goal) && after.hasWindowsFor(cell, goal)) return false;
    }
  }
  return true;
}

bool Route::mayPut(const Sketch& sketch, int tile, int cell) const {
  const Game& game = planner_->game;
  const TileSet one = TileSet{1} << tile;
  const bool several = game.win.collect && has(game.is.pickup, tile);
  if ((sketch[cell].allowed & one) == 0 || (sketch.fitting(cell) & one) == 0 ||
      (several ? (exhausted_ & one) != 0 || sketch[cell].allowed == one : (put_ & one) != 0))
    return false;
  if (game.tiles[tile].symbol != game.goal.symbol)
    return (!has(game.is.lock, tile) || has(opened_, tile)) && (several || sketch.hasWindowsFor(cell, tile));
  const bool keysUsed = (opened_ & planner_->known & ~game.markTiles() & ~put_) == 0;
  return (put_ & game.is.start) != 0 && keysUsed &&
         game.goal.columns.contains(sketch.positionOf(cell).column) &&
         (!game.win.collect || (wanting_ & game.is.pickup) == 0) && sketch.hasWindowsFor(cell, tile);
}

bool Route::mayRest(const Sketch& sketch, int cell) const {
  return (sketch[cell].allowed & planner_->game.is.target & planner_->known) != 0;
}

/// Whether a crate there could neither stay nor be pushed on.
bool Route::wouldStrand(const Sketch& sketch, int cell) const {
  const auto hemmed = [&](int side) {
    return sketch[cell + side].allowed == 0 || sketch[cell - side].allowed == 0;
  };
  return !mayRest(sketch, cell) && hemmed(1) && hemmed(sketch.stride());
}

int Route::wasteOfPush(const Sketch& sketch, int side) const {
  const auto known = std::ranges::find(wastes_, sketch.cellAt(at_) + side, &std::pair<int, int>::first);
  return known == wastes_.end() ? -1 : known->second;
}

bool Route::wouldShorten(const Sketch& sketch, int cell) const {
  if (!planner_->fromAbove || sketch.isFloor(cell)) return false;
  if (puzzle_.crates().empty()) return legs_.slack(sketch, cell) < 0;
  const bool joined =
      std::ranges::any_of(sketch.sides(), [&](int side) { return sketch.isFloor(cell + side); });
  return joined && puzzle_.fewestMovesWith(sketch, cell).value_or(INT_MAX) < costAtEvent_;
}

bool Route::mayEnd(const Sketch& sketch) const {
  const Game& game = planner_->game;
  const auto rests = [&](const Puzzle::Crate& crate) { return mayRest(sketch, crate.cell); };
  return (!game.win.reach || game.among(put_, game.goal.symbol)) &&
         (!game.win.collect || (wanting_ & game.is.pickup) == 0) &&
         (!game.win.cover || (!puzzle_.crates().empty() && (wanting_ & game.is.crate) == 0 &&
                              std::ranges::all_of(puzzle_.crates(), rests)));
}

void Route::lookAhead(const Sketch& sketch, std::span<const int> owed) {
  const Game& game = planner_->game;
  const MoveMenu& menu = planner_->menu;
  exhausted_ = wanting_ = 0;
  for (std::size_t i = 0; i < owed.size(); ++i)
    (owed[i] > 0 ? wanting_ : exhausted_) |= planner_->told[i].tiles;
  std::ranges::fill(hints_, 0);
  wastes_.clear();
  Options anyMove = 0;
  walkSteps(game.steps.data(), 0, static_cast<int>(game.steps.size()), [&](const Step& step, int number) {
    const int cell = cellAt(sketch, step.offset);
    if (!admits(sketch, step, cell)) return false;
    if (!step.mayStop || menu.picksFor(number).empty()) return true;
    anyMove |= only(menu.picksFor(number).front().option);
    if (step.action == Action::kPush) {
      const int beyond = cellAt(sketch, step.offset + step.offset);
      if (wouldStrand(sketch, beyond)) return true;
      wastes_.emplace_back(cell,
                           cost_ + 1 - puzzle_.fewestMovesAfter(sketch, cell, beyond).value_or(cost_ + 1));
    }
    if (overshoots(sketch.positionOf(cell)) || spoilsGoal(sketch, number)) return true;
    if (planner_->fromAbove && step.action == Action::kPlain && !keepsRouteShortest(sketch, cell))
      return true;
    for (const auto [page, option] : menu.picksFor(number)) hints_[page] |= only(option);
    return true;
  });
  for (TileSet rest = planner_->puts; rest != 0; rest &= rest - 1) {
    const int tile = std::countr_zero(rest);
    if (std::ranges::any_of(lastCells_, [&](int cell) { return mayPut(sketch, tile, cell); }))
      hints_[0] |= only(menu.optionToPut(tile));
  }
  if (mayEnd(sketch)) hints_[0] |= only(MoveMenu::kEndOption);
  if (hints_[0] == 0) hints_[0] = anyMove == 0 ? only(MoveMenu::kEndOption) : anyMove;
}

int Route::options() const {
  return std::min(planner_->options, static_cast<int>(putting_ ? lastCells_.size() : page().entries.size()));
}

Options Route::hints(const Sketch& sketch) const {
  if (!putting_) return hints_[page_];
  Options places = 0;
  for (int back = 0; back < options(); ++back)
    places |= mayPut(sketch, *putting_, lastCells_[back]) ? only(back) : 0;
  return places;
}

void Route::choose(Sketch& sketch, int option) {
  if (const std::optional<int> tile = std::exchange(putting_, std::nullopt))
    return putDown(sketch, *tile, option);
  const auto [kind, value] = page().entries[option];
  page_ = kind == Kind::kPage ? value : 0;
  if (kind == Kind::kMove) move(sketch, value);
  if (kind == Kind::kPut && lastCells_.size() > 1) putting_ = value;
  if (kind == Kind::kPut && lastCells_.size() == 1) putDown(sketch, value, 0);
  constexpr int kSpareChoices = 200;
  if (kind == Kind::kEnd || ++choices_ > sketch.level().size() + kSpareChoices) end(sketch);
}

void Route::move(Sketch& sketch, int stop) {
  const Game& game = planner_->game;
  const Step& last = game.steps[stop];
  const int to = cellAt(sketch, last.offset);
  const bool push = last.action == Action::kPush;
  const int beyond = cellAt(sketch, last.offset + last.offset);
  if (to == 0 || (push && beyond == 0)) return;
  if (push && !sketch[to].crate) {
    sketch.narrow(to, game.is.crate);
    legs_.block(sketch, to);
  }
  if (push) legs_.end(sketch, cellAt(sketch, {}));
  lastCells_.clear();
  for (int number = stop; number >= 0; number = game.steps[number].parent) {
    const Step& step = game.steps[number];
    const int cell = cellAt(sketch, step.offset);
    if (cell == 0) continue;
    if (!wantsCrate(step)) sketch.narrow(cell, tilesFor(step));
    if (!step.passes) continue;
    sketch.markEntered(cell, true);
    lastCells_.push_back(cell);
  }
  if (push) {
    sketch.setCrate(to, false);
    sketch.setCrate(beyond, true);
    puzzle_.push(to, beyond);
    // From here on the route counts as the puzzle's shortest solution so far.
    cost_ -= std::max(0, wasteOfPush(sketch, to - sketch.cellAt(at_)));
  }
  if (planner_->fromAbove) {
    legs_.addFloor(sketch, push ? beyond : to);
    push ? legs_.begin(sketch, to) : legs_.step();
  }
  at_ = sketch.positionOf(to);
  cost_ += last.cost;
  if (last.action != Action::kPlain) costAtEvent_ = cost_;
  ++actions_[static_cast<int>(last.action)];
  repeats_ = lastMoves_[0] >= 0 && game.steps[lastMoves_[0]].offset == last.offset ? repeats_ + 1 : 0;
  std::shift_right(lastMoves_.begin(), lastMoves_.end(), 1);
  lastMoves_[0] = stop;
}

void Route::putDown(Sketch& sketch, int tile, int back) {
  const Game& game = planner_->game;
  const int cell = lastCells_[back];
  sketch.reserve(cell, tile);
  put_ |= TileSet{1} << tile;
  costAtEvent_ = costAt_[tile] = cost_ - back;
  opened_ = game.openedBy(put_);
  if (has(game.is.lock, tile) && !lock_) lock_ = sketch.positionOf(cell);
  if (game.tiles[tile].symbol == game.goal.symbol && !planner_->alongLongest && !game.win.cover) {
    end(sketch);
    if (has(game.is.lock, tile)) legs_.block(sketch, cell);
  } else if (planner_->fromAbove && has(game.is.pickup, tile)) {
    legs_.end(sketch, cell);
    legs_.begin(sketch, cell);
  }
}

void Route::end(Sketch& sketch) {
  ended_ = true;
  legs_.end(sketch, cellAt(sketch, {}));
  for (const Puzzle::Crate& crate :
       planner_->game.win.cover ? puzzle_.crates() : std::span<const Puzzle::Crate>())
    sketch.narrow(crate.cell, planner_->game.is.target);
}

int Route::between(int from, int to) const {
  return has(put_, from) ? (has(put_, to) && to != 0 ? costAt_[to] : cost_) - costAt_[from] : 0;
}

int Route::tally(const Told& told) const {
  const Game& game = planner_->game;
  const Measure& measure = game.measures[told.measure];
  if (told.tally == Told::Tally::kAction) return actions_[static_cast<int>(told.action)];
  if (told.tally == Told::Tally::kLeg) return between(game.indexOf(measure.from), game.indexOf(measure.to));
  if (told.tally == Told::Tally::kPath)
    return between(game.indexOf(game.start.symbol), game.indexOf(game.goal.symbol));
  return cost_;
}

}  // namespace tw
