#include "shared/planner/placement.hpp"

#include <algorithm>

namespace tw {

Placement::Placement(const Planner& planner, const Sketch& sketch, const Level& stamp, Range columns)
    : mostOptions_(planner.options) {
  const Game& game = planner.game;
  const Level part = stamp.size() == 0 ? Level::filled(1, 1, game.start.symbol) : stamp;
  rows_ = {0, game.rows - part.rows};
  columns_ = {0, game.columns - part.columns};
  const auto fits = [&](Position corner) {
    bool fresh = false;
    for (int row = 0; row < part.rows; ++row) {
      for (int column = 0; column < part.columns; ++column) {
        const TileSet allowed = sketch[sketch.cellAt(corner + Position{row, column})].allowed;
        const TileSet tile = game.setOf(part[{row, column}]);
        if ((allowed & tile) == 0) return false;
        fresh |= allowed != tile;
      }
    }
    // Looking further from the last one would take long, and find little.
    constexpr int kNear = 6;
    const bool near = columns.first > 0 && corner.column < columns.first + kNear;
    return fresh && (!near || sketch.hasWindowsFor(sketch.cellAt(corner), game.indexOf(part.tiles[0])));
  };
  for (const Range tried : {columns, columns_}) {
    for (Position at{0, tried.first}; at.column <= std::min(tried.last, columns_.last); ++at.column) {
      for (at.row = 0; at.row <= rows_.last; ++at.row) {
        if (fits(at)) fitting_.push_back(at);
      }
    }
    if (!fitting_.empty()) return;
  }
}

int Placement::options() const { return 1 + (axis().last - axis().first) / unit(); }

int Placement::optionFor(Position at) const {
  return ((choosingRow() ? at.row : at.column) - axis().first) / unit();
}

Options Placement::hints() const {
  Options options = 0;
  for (const Position at : fitting_) options |= only(optionFor(at));
  return options;
}

void Placement::choose(int option) {
  const int first = axis().first + option * unit();
  (choosingRow() ? rows_ : columns_) = Range{first, std::min(axis().last, first + unit() - 1)};
  std::erase_if(fitting_,
                [&](Position at) { return !rows_.contains(at.row) || !columns_.contains(at.column); });
}

}  // namespace tw
