#include "shared/planner/filling.hpp"

#include <climits>
#include <utility>

namespace tw {

Filling::Column Filling::survey(const Sketch& sketch, int column) {
  Column found;
  if (column >= sketch.level().columns) return found;
  for (int row = 0, cell = sketch.cellAt({0, column}); row < sketch.level().rows;
       ++row, cell += sketch.stride()) {
    if (sketch[cell].purpose == Purpose::kGround && found.highestGround < 0 && row > 0)
      found.highestGround = row;
    if (sketch[cell].onRoute) found.lowestRoute = row;
    found.footholds +=
        sketch[cell].purpose == Purpose::kRoute && sketch[cell + sketch.stride()].purpose == Purpose::kGround
            ? 1
            : 0;
  }
  return found;
}

void Filling::begin(const Sketch& sketch) {
  const Level& level = sketch.level();
  if (!planner_->fromAbove) {
    for (int column = 0; column < level.columns; ++column) columns_.push_back(survey(sketch, column));
    for (int column = level.columns - 1; column > 0; --column)
      columns_[column - 1].footholds += columns_[column].footholds;
    at_ = {0, -1};
    return nextInColumns(sketch);
  }
  queued_.resize(sketch.size());
  for (int cell = 0; cell < sketch.size(); ++cell) {
    if (sketch[cell].entered || sketch[cell].purpose == Purpose::kThing ||
        (sketch.isFloor(cell) && !sketch.undecided(cell)))
      enqueueSides(sketch, cell);
  }
  nextOutwards(sketch);
}

void Filling::advance(const Sketch& sketch) {
  const Game& game = planner_->game;
  solids_ += has(game.is.open, sketch[cell_].tile) ? 0 : 1;
  hazards_ += has(game.is.hazard, sketch[cell_].tile) ? 1 : 0;
  if (!planner_->fromAbove) {
    pits_ += at_.row == game.rows - 1 && has(game.is.open, sketch[cell_].tile) ? 1 : 0;
    return nextInColumns(sketch);
  }
  if (part_ == Part::kJoined && sketch.isFloor(cell_)) enqueueSides(sketch, cell_);
  nextOutwards(sketch);
}

void Filling::beginColumn(const Sketch& sketch) {
  const Game& game = planner_->game;
  const auto mayBeEmpty = [&](int cell) {
    const int left = sketch[cell - 1].tile;
    return !sketch.undecided(cell) || (has(sketch[cell].allowed, 0) &&
                                       (left >= game.tileCount() || has(planner_->pairs.rightOf[left], 0)));
  };
  for (highestNeeded_ = 0;
       highestNeeded_ < game.rows && mayBeEmpty(sketch.cellAt({highestNeeded_, at_.column}));)
    ++highestNeeded_;
  if (!planner_->windows.known()) return;
  left_.assign(game.rows + 2, Windows::kEmpty);
  highestUnknown_ = INT_MAX;
  for (int bottom = 0; bottom < game.rows + 2; ++bottom) {
    Windows::Prefix& prefix = left_[bottom];
    for (int place = 0; place < 6; ++place)
      prefix = Windows::extended(
          prefix, sketch[sketch.cellAt({bottom - place % 3, at_.column - 2 + place / 3})].tile);
    if (bottom < 2 || bottom >= game.rows || highestUnknown_ < bottom ||
        (bottom > 2 && prefix == left_[bottom - 1]))
      continue;
    if (!has(planner_->windows.after(Windows::extended(Windows::extended(prefix, 0), 0)), 0))
      highestUnknown_ = bottom;
  }
}

TileSet Filling::inKnownWindows(const Sketch& sketch) const {
  if (left_.empty()) return ~TileSet{0};
  const Windows& windows = planner_->windows;
  const int below = sketch[cell_ + sketch.stride()].tile;
  const int lowest = sketch[cell_ + 2 * sketch.stride()].tile;
  return windows.after(left_[at_.row]) & windows.after(Windows::extended(left_[at_.row + 1], below)) &
         windows.after(Windows::extended(Windows::extended(left_[at_.row + 2], lowest), below));
}

bool Filling::restInKnownWindows(const Sketch& sketch) const {
  if (left_.empty() || at_.row == 0) return true;
  const Windows::Prefix straddling =
      Windows::extended(Windows::extended(left_[at_.row + 1], sketch[cell_ + sketch.stride()].tile), 0);
  return highestUnknown_ > at_.row && has(planner_->windows.after(straddling), 0);
}

void Filling::nextInColumns(const Sketch& sketch) {
  const Game& game = planner_->game;
  do {
    if (--at_.row >= 0) continue;
    at_ = {game.rows - 1, at_.column + 1};
    if (at_.column == game.columns) {
      cell_ = 0;
      return;
    }
    beginColumn(sketch);
  } while (!sketch.undecided(sketch.cellAt(at_)));
  cell_ = sketch.cellAt(at_);
}

void Filling::enqueueSides(const Sketch& sketch, int cell) {
  for (const int side : sketch.sides()) {
    const int next = cell + side;
    if (sketch.undecided(next) && !sketch[next].entered && std::exchange(queued_[next], 1) == 0)
      order_.push_back(next);
  }
}

void Filling::enqueueRest(const Sketch& sketch, Part part) {
  part_ = part;
  for (int cell = 0; cell < sketch.size(); ++cell) {
    if (sketch.undecided(cell) && sketch[cell].entered == (part == Part::kRoute)) order_.push_back(cell);
  }
}

void Filling::nextOutwards(const Sketch& sketch) {
  if (waiting() == 0 && part_ == Part::kJoined) enqueueRest(sketch, Part::kApart);
  if (waiting() == 0 && part_ == Part::kApart) enqueueRest(sketch, Part::kRoute);
  cell_ = waiting() == 0 ? 0 : order_[next_++];
}

}  // namespace tw
