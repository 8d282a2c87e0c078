// The route of a level that does not exist yet. Each move narrows the sketch to the levels in which it can be
// made, so a level that keeps to the sketch can be won.
#pragma once

#include "shared/planner/legs.hpp"
#include "shared/planner/puzzle.hpp"

namespace tw {

class Route {
 public:
  static constexpr int kMovesRemembered = 4;

  explicit Route(const Planner& planner);

  void begin(Sketch& sketch, Position at);
  bool ended() const { return ended_; }
  /// Works out hints(), once for each move. `owed` has a number for each of Planner::told.
  void lookAhead(const Sketch& sketch, std::span<const int> owed);
  /// For the next choice: how many options it has, and those that the rules and the request allow.
  int options() const;
  Options hints(const Sketch& sketch) const;
  /// An option that is not among the hints is still followed, as far as it can be.
  void choose(Sketch& sketch, int option);
  /// Whether the next choice is that of a move, and not a further part of one.
  bool betweenMoves() const { return page_ == 0 && !putting_; }

  Position at() const { return at_; }
  const MoveMenu::Page& page() const { return planner_->menu.pages()[page_]; }
  /// Whether the choice is which of the last move's cells gets a tile.
  bool putting() const { return putting_.has_value(); }
  TileSet put() const { return put_; }
  /// The last moves' steps, newest first; -1 before the first.
  const std::array<int, kMovesRemembered>& lastMoves() const { return lastMoves_; }
  const Puzzle& puzzle() const { return puzzle_; }
  /// By how many moves a push to that side would leave the route longer than the puzzle's shortest solution.
  int wasteOfPush(const Sketch& sketch, int side) const;
  /// Whether floor in this cell would make a short cut.
  bool wouldShorten(const Sketch& sketch, int cell) const;
  /// Where the first lock on the route is.
  std::optional<Position> lock() const { return lock_; }
  int repeats() const { return repeats_; }
  int sinceEvent() const { return cost_ - costAtEvent_; }
  /// How much of a measure the route has so far.
  int tally(const Told& told) const;
  Legs& legs() { return legs_; }
  const Legs& legs() const { return legs_; }

 private:
  /// The cell at an offset from the player, or 0, which is outside.
  int cellAt(const Sketch& sketch, Position offset) const;
  TileSet tilesFor(const Step& step) const;
  bool admits(const Sketch& sketch, const Step& step, int cell) const;
  bool keepsRouteShortest(const Sketch& sketch, int cell) const;
  bool spoilsGoal(const Sketch& sketch, int stop) const;
  bool overshoots(Position at) const;
  bool mayPut(const Sketch& sketch, int tile, int cell) const;
  bool mayRest(const Sketch& sketch, int cell) const;
  bool wouldStrand(const Sketch& sketch, int cell) const;
  bool mayEnd(const Sketch& sketch) const;
  void move(Sketch& sketch, int stop);
  void putDown(Sketch& sketch, int tile, int back);
  void end(Sketch& sketch);
  int between(int from, int to) const;

  const Planner* planner_;
  Position at_;
  Range goalColumns_;
  int page_ = 0;
  std::optional<int> putting_;
  bool ended_ = false;
  std::vector<Options> hints_;  // by page
  TileSet exhausted_ = 0;       // tiles of which the level has as many as were asked for
  TileSet wanting_ = 0;         // and those of which it has fewer
  std::vector<int> lastCells_;  // that the last move passed, the last one first
  Puzzle puzzle_;
  std::vector<std::pair<int, int>> wastes_;  // for each cell from which a crate can be pushed
  std::optional<Position> lock_;
  TileSet put_ = 0;
  TileSet opened_ = 0;
  std::array<int, kMaxTiles> costAt_{};  // at which each tile was put
  std::array<int, 4> actions_{};
  std::array<int, kMovesRemembered> lastMoves_{};
  int repeats_ = 0;
  int cost_ = 0;
  int costAtEvent_ = 0;
  int choices_ = 0;
  Legs legs_;
};

}  // namespace tw
