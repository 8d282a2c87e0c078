// A level that is being made: for each cell its tile, or what the plan so far needs of it.
#pragma once

#include "shared/planner/planner.hpp"

namespace tw {

/// What a cell is for, as far as is known.
enum class Purpose : std::uint8_t { kBeyond, kFree, kOpen, kRoute, kGround, kHold, kThing, kUnderCrate };
constexpr int kPurposes = 8;

class Sketch {
 public:
  /// Cells are numbered with so many outside ones round the level, which spares bounds checks.
  static constexpr int kMargin = 5;

  struct Cell {
    TileSet allowed = 0;
    std::uint8_t tile = 0;  // its index; the count of tiles while undecided, and one more outside
    Purpose purpose = Purpose::kBeyond;
    bool onRoute = false;
    bool entered = false;  // by the player or a crate, so no crate can have stood there until now
    bool crate = false;    // one stands there now
  };

  /// A cell that allows only one tile is decided.
  Sketch(const Planner& planner, std::span<const TileSet> allowed);

  int stride() const { return stride_; }
  int size() const { return static_cast<int>(cells_.size()); }
  int cellAt(Position at) const { return (at.row + kMargin) * stride_ + at.column + kMargin; }
  Position positionOf(int cell) const { return {cell / stride_ - kMargin, cell % stride_ - kMargin}; }
  std::array<int, 4> sides() const { return {1, -1, stride_, -stride_}; }
  const Cell& operator[](int cell) const { return cells_[cell]; }
  bool undecided(int cell) const { return cells_[cell].tile == planner_->game.tileCount(); }
  /// Whether the player can surely walk there, were no crate in the way.
  bool isFloor(int cell) const;
  const Level& level() const { return level_; }
  /// The cells that are sure to count towards one of Planner::told.
  int counted(int told) const { return counts_[told]; }
  int decided() const { return decided_; }

  /// Leaves the cell as it is if that would allow nothing.
  void narrow(int cell, TileSet tiles);
  /// Sets a tile aside for a cell, and narrows those round it to what can stand beside that.
  void reserve(int cell, int tile);
  void decide(int cell, int tile);
  void markEntered(int cell, bool byPlayer);
  void setCrate(int cell, bool present);
  /// The tiles that would make only pairs that the corpus has, with whatever each neighbour may be.
  TileSet fitting(int cell) const;

  /// Whether each window round a cell could be one of the corpus's if the plan put this tile there.
  bool hasWindowsFor(int cell, int tile) const;

 private:
  void allow(int cell, TileSet tiles);
  void propagate(int cell);
  void restate(Cell& cell) const;

  const Planner* planner_;
  int stride_;
  std::vector<Cell> cells_;
  Level level_;
  std::vector<int> counts_;
  int decided_ = 0;
  TileSet ground_;
  TileSet things_;
};

}  // namespace tw
