#include "shared/planner/sketch.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace tw {
namespace {

bool within(TileSet tiles, TileSet others) { return (tiles & ~others) == 0; }

}  // namespace

Sketch::Sketch(const Planner& planner, std::span<const TileSet> allowed)
    : planner_(&planner),
      stride_(planner.game.columns + 2 * kMargin),
      cells_(static_cast<std::size_t>(planner.game.rows + 2 * kMargin) * stride_,
             {.tile = static_cast<std::uint8_t>(planner.game.tileCount() + 1)}),
      level_(Level::filled(planner.game.rows, planner.game.columns, planner.game.empty())),
      counts_(planner.told.size()),
      ground_(static_cast<TileSet>(planner.game.ground())),
      things_(planner.puts | planner.game.is.start | planner.game.is.crate) {
  const Game& game = planner.game;
  const Cell blank{game.allTiles(), static_cast<std::uint8_t>(game.tileCount()), Purpose::kFree};
  for (int row = 0; row < game.rows; ++row) {
    std::fill_n(&cells_[cellAt({row, 0})], game.columns, blank);
    const int step = row == 0 || row == game.rows - 1 ? 1 : game.columns - 1;
    for (Position at{row, 0}; at.column < game.columns; at.column += step) {
      // What is given at the edge of this part may be in the middle of a larger level.
      if (allowed.empty() || !std::has_single_bit(allowed[level_.index(at)]))
        narrow(cellAt(at), game.allowedAt(level_, at));
    }
  }
  for (int i = 0; i < std::ssize(allowed); ++i) {
    const int cell = cellAt(level_.position(i));
    std::has_single_bit(allowed[i]) ? decide(cell, std::countr_zero(allowed[i])) : narrow(cell, allowed[i]);
  }
}

bool Sketch::isFloor(int cell) const {
  const Behaviours& is = planner_->game.is;
  const Cell& known = cells_[cell];
  return known.entered || (known.allowed != 0 && within(known.allowed, is.open & ~is.hazard));
}

void Sketch::restate(Cell& cell) const {
  const Behaviours& is = planner_->game.is;
  using enum Purpose;
  cell.purpose = cell.crate                                  ? kUnderCrate
                 : within(cell.allowed, things_)             ? kThing
                 : within(cell.allowed, is.ladder | is.rope) ? kHold
                 : within(cell.allowed, ground_)             ? kGround
                 : cell.onRoute                              ? kRoute
                 : within(cell.allowed, is.open | is.lock)   ? kOpen
                                                             : kFree;
}

void Sketch::allow(int cell, TileSet tiles) {
  const TileSet before = std::exchange(cells_[cell].allowed, tiles);
  for (std::size_t i = 0; i < counts_.size(); ++i) {
    const TileSet counted = planner_->told[i].tiles;
    counts_[i] += static_cast<int>(within(tiles, counted)) - static_cast<int>(within(before, counted));
  }
  restate(cells_[cell]);
}

void Sketch::narrow(int cell, TileSet tiles) {
  const TileSet left = cells_[cell].allowed & tiles;
  if (left != 0 && left != cells_[cell].allowed) allow(cell, left);
}

void Sketch::propagate(int cell) {
  for (std::vector<int> changed{cell}; !changed.empty();) {
    const int from = changed.back();
    changed.pop_back();
    for (const int side : sides()) {
      const TileSet before = cells_[from + side].allowed & planner_->known;
      const TileSet left = undecided(from + side) ? before & fitting(from + side) : 0;
      if (left == 0 || left == before) continue;
      allow(from + side, left);
      changed.push_back(from + side);
    }
  }
}

void Sketch::reserve(int cell, int tile) {
  narrow(cell, TileSet{1} << tile);
  propagate(cell);
}

void Sketch::decide(int cell, int tile) {
  cells_[cell].tile = tile;
  level_[positionOf(cell)] = planner_->game.tiles[tile].symbol;
  allow(cell, TileSet{1} << tile);
  ++decided_;
}

void Sketch::markEntered(int cell, bool byPlayer) {
  cells_[cell].entered = true;
  cells_[cell].onRoute |= byPlayer;
  restate(cells_[cell]);
}

void Sketch::setCrate(int cell, bool present) {
  cells_[cell].crate = present;
  markEntered(cell, false);
}

bool Sketch::hasWindowsFor(int cell, int tile) const {
  const Windows& windows = planner_->windows;
  const int outside = planner_->game.tileCount() + 1;
  const auto offsetOf = [&](int place) {
    return Windows::offsetOf(place).row * stride_ + Windows::offsetOf(place).column;
  };
  for (int own = 0; windows.known() && own < Windows::kTiles; ++own) {
    const auto fits = [&, corner = cell - offsetOf(own)](const Windows::Window& window) {
      for (int place = 0; place < Windows::kTiles; ++place) {
        const Cell& known = cells_[corner + offsetOf(place)];
        if (known.tile == outside ? window[place] != outside : !has(known.allowed, window[place]))
          return false;
      }
      return true;
    };
    // No window reaches past the right edge.
    const bool inside = positionOf(cell).column - Windows::offsetOf(own).column < level_.columns;
    if (const std::span some = windows.having(tile, own);
        inside && !some.empty() && std::ranges::none_of(some, fits))
      return false;
  }
  return true;
}

TileSet Sketch::fitting(int cell) const {
  TileSet fit = planner_->known;
  const auto beside = [&](int offset, const std::array<TileSet, kMaxTiles>& allows) {
    TileSet possible = cells_[cell + offset].allowed;
    if (possible == 0 || possible == planner_->game.allTiles()) return;
    TileSet any = 0;
    for (; possible != 0; possible &= possible - 1) any |= allows[std::countr_zero(possible)];
    fit &= any;
  };
  beside(-1, planner_->pairs.rightOf);
  beside(1, planner_->before.rightOf);
  beside(-stride_, planner_->pairs.below);
  beside(stride_, planner_->before.below);
  return fit;
}

}  // namespace tw
