#include "shared/planner/draft.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace tw {

using Tally = Told::Tally;

Draft::Draft(const Planner& planner, Brief brief)
    : planner_(&planner),
      brief_(std::move(brief)),
      sketch_(planner, brief_.allowed),
      route_(planner),
      filling_(planner),
      unplaced_(brief_.placed),
      owed_(planner.told.size()) {
  if (!brief_.allowed.empty()) {
    Level kept = level();
    for (int i = 0; i < kept.size(); ++i) {
      if (!std::has_single_bit(brief_.allowed[i])) kept.tiles[i] = planner.game.undecided;
    }
    keptStamps_ = planner.game.countFeatures(kept);
  }
  placeNext();
  ask();
}

void Draft::countOwed() {
  for (int i = 0; i < std::ssize(owed_); ++i) {
    const Told& told = planner_->told[i];
    const int sofar = told.tally == Tally::kStamps  ? keptStamps_ + static_cast<int>(stamps_.size())
                      : told.tally == Tally::kTiles ? sketch_.counted(i)
                                                    : route_.tally(told);
    owed_[i] = told.tally == Tally::kNone ? 0 : static_cast<int>(brief_.values[i]) - sofar;
  }
}

void Draft::placeNext() {
  const Game& game = planner_->game;
  countOwed();
  Range columns{0, game.columns - 1};
  if (const auto feature = planner_->find(Tally::kStamps); feature && owed_[*feature] > 0) {
    stamp_ = game.feature().pattern;
    // Wide features that share a window seldom fit together, so they are kept apart, with room for the rest.
    const int pitch = planner_->windows.known() ? stamp_.columns + 1 : 0;
    if (!stamps_.empty()) columns.first = stamps_.back().column + pitch;
    columns.last -= pitch == 0 ? 0 : pitch * owed_[*feature] - 2;
  } else if (unplaced_ != 0) {
    stamp_ = Level::filled(1, 1, game.tiles[std::countr_zero(unplaced_)].symbol);
    for (const Mark& mark : game.marks()) columns = mark.symbol == stamp_.tiles[0] ? mark.columns : columns;
  } else if (!brief_.routed) {
    question_.choice = Choice::kTile;
    return filling_.begin(sketch_);
  } else if (const std::vector<Position> kept = level().find(game.start.symbol); !kept.empty()) {
    return beginRoute(kept.front());
  } else {
    stamp_ = {};
    if (!planner_->alongLongest) columns = game.start.columns;
  }
  placement_ = Placement(*planner_, sketch_, stamp_, columns);
}

void Draft::takePlace(Position corner) {
  const Game& game = planner_->game;
  if (stamp_.size() == 0) return beginRoute(corner);
  for (int i = 0; i < stamp_.size(); ++i)
    sketch_.reserve(sketch_.cellAt(corner + stamp_.position(i)), game.indexOf(stamp_.tiles[i]));
  if (stamp_ == game.feature().pattern && planner_->find(Tally::kStamps))
    stamps_.push_back(corner);
  else
    unplaced_ &= unplaced_ - 1;
  placeNext();
}

void Draft::beginRoute(Position at) {
  question_.choice = Choice::kMove;
  route_.begin(sketch_, at);
}

void Draft::decide(int tile) {
  const int cell = filling_.cell();
  sketch_.decide(cell, tile);
  if (planner_->fromAbove && sketch_.isFloor(cell)) route_.legs().addFloor(sketch_, cell);
  filling_.advance(sketch_);
}

void Draft::choose(int option) {
  if (question_.choice == Choice::kPlace) {
    placement_.choose(option);
    if (placement_.chosen()) takePlace(placement_.corner());
  } else if (question_.choice == Choice::kMove) {
    route_.choose(sketch_, option);
    if (route_.ended()) {
      question_.choice = Choice::kTile;
      filling_.begin(sketch_);
    }
  } else if (option != restOption()) {
    decide(option);
  } else {
    for (int above = filling_.cell() - sketch_.stride(); sketch_[above].purpose != Purpose::kBeyond;
         above -= sketch_.stride()) {
      if (sketch_.undecided(above)) sketch_.decide(above, 0);
    }
    decide(0);
  }
  ask();
}

Options Draft::tileHints() const {
  const Game& game = planner_->game;
  const int cell = filling_.cell();
  TileSet tiles = sketch_[cell].allowed;
  // Each wish narrows the hints unless it would leave none.
  const auto prefer = [&](TileSet wished) { tiles = (tiles & wished) == 0 ? tiles : tiles & wished; };
  // A gate is put where the route passes it, and may go on above and below.
  const bool atLock = route_.lock() && route_.lock()->column == sketch_.positionOf(cell).column;
  const TileSet planned =
      brief_.routed ? (planner_->puts & ~(atLock ? game.is.lock : 0)) | (game.is.crate ^ game.is.target)
                    : game.is.key;
  prefer(planner_->known);
  prefer(~(planned | game.markTiles()));
  for (std::size_t i = 0; i < owed_.size(); ++i) {
    if (owed_[i] <= 0) prefer(~planner_->told[i].tiles);
  }
  if (route_.wouldShorten(sketch_, cell)) prefer(~game.is.open);
  // A broken pair spoils a level for sure, and a broken plan may not.
  const TileSet fitting = sketch_.fitting(cell);
  const TileSet inWindows = fitting & filling_.inKnownWindows(sketch_);
  const TileSet unplanned = ~(planned | game.markTiles()) & game.allTiles();
  const TileSet binding = planner_->windowsBind && (inWindows & unplanned) != 0 ? inWindows : fitting;
  if ((tiles & binding) == 0 && sketch_[cell].purpose != Purpose::kThing) tiles = unplanned;
  prefer(fitting);
  prefer(inWindows);
  const bool rest = !planner_->fromAbove && has(tiles, 0) &&
                    filling_.highestNeeded() > sketch_.positionOf(cell).row &&
                    filling_.restInKnownWindows(sketch_);
  return tiles | (rest ? only(restOption()) : 0);
}

void Draft::ask() {
  countOwed();
  if (question_.choice == Choice::kPlace) {
    question_ = {Choice::kPlace, placement_.options(), placement_.hints()};
  } else if (question_.choice == Choice::kMove) {
    if (route_.betweenMoves()) route_.lookAhead(sketch_, owed_);
    question_ = {Choice::kMove, route_.options(), route_.hints(sketch_)};
  } else if (filling_.cell() != 0) {
    question_ = {Choice::kTile, restOption() + (planner_->fromAbove ? 0 : 1), tileHints()};
  } else {
    question_.options = 0;
  }
}

}  // namespace tw
