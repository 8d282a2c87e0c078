// The order in which a planner fills in tiles, and what it keeps in mind meanwhile.
#pragma once

#include "shared/planner/sketch.hpp"

namespace tw {

/// Column by column, each from the bottom up. Seen from above, a level instead grows from its floor outwards;
/// then comes what that did not reach, and last the route itself.
class Filling {
 public:
  enum class Part : std::uint8_t { kJoined, kApart, kRoute };

  /// Of one column of the sketch as the route left it. A row of -1 is none.
  struct Column {
    int highestGround = -1;
    int lowestRoute = -1;
    int footholds = 0;  // the places at which the route stands, from this column on
  };

  explicit Filling(const Planner& planner) : planner_(&planner) {}

  void begin(const Sketch& sketch);
  /// The cell to fill in next, or 0 when there is none.
  int cell() const { return cell_; }
  /// Moves on from a cell that has been decided.
  void advance(const Sketch& sketch);

  Part part() const { return part_; }
  /// The cells of this part that are known to be still to come.
  int waiting() const { return static_cast<int>(order_.size() - next_); }
  /// The highest row of the present column that cannot be empty; the count of rows if all can.
  int highestNeeded() const { return highestNeeded_; }
  /// The tiles that leave each window that ends in this column one of the corpus's.
  TileSet inKnownWindows(const Sketch& sketch) const;
  /// The same for leaving the rest of the column empty.
  bool restInKnownWindows(const Sketch& sketch) const;
  int pits() const { return pits_; }
  int hazards() const { return hazards_; }
  int solids() const { return solids_; }

  static Column survey(const Sketch& sketch, int column);
  int footholdsFrom(int column) const { return surveyed(column).footholds; }
  Column surveyed(int column) const {
    return column >= 0 && column < std::ssize(columns_) ? columns_[column] : Column();
  }

 private:
  void enqueueSides(const Sketch& sketch, int cell);
  void enqueueRest(const Sketch& sketch, Part part);
  void beginColumn(const Sketch& sketch);
  void nextInColumns(const Sketch& sketch);
  void nextOutwards(const Sketch& sketch);

  const Planner* planner_;
  int cell_ = 0;
  Position at_;
  Part part_ = Part::kJoined;
  std::vector<int> order_;
  std::size_t next_ = 0;
  std::vector<std::uint8_t> queued_;
  std::vector<Column> columns_;
  std::vector<Windows::Prefix>
      left_;                // for each window of the present column, by its bottom row: its first six tiles
  int highestUnknown_ = 0;  // the bottom row of the highest that cannot end in three empty tiles
  int highestNeeded_ = 0;
  int pits_ = 0;
  int hazards_ = 0;
  int solids_ = 0;
};

}  // namespace tw
