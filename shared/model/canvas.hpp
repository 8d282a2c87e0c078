// A level of any size, part of which may be given. A planner fills it in one stretch of the game's size at a
// time, and each stretch begins where the player can get furthest in the last.
#pragma once

#include "shared/planner/planner.hpp"

namespace tw {

struct Continued {
  Level partial;  // cut after the seam, without its goal, and with undecided tiles up to the new size
  Position seam;  // the furthest place that the player can get to
};

/// Refuses a level with no start, or a size that adds nothing.
Continued continued(const Game& game, const Level& level, int rows, int columns);

/// Whether levels of this game grow upwards unless they are told otherwise.
inline bool growsUpwards(const Game& game) { return game.win.reach && game.hasGravity() && game.isClimb(); }

class Canvas {
 public:
  struct Stretch {
    Position corner;    // left of the level if that is narrower than the game's
    Brief brief;        // without its values
    Level kept;         // Game::undecided elsewhere
    double fresh = 1;   // the share of its tiles that are to be made
    double share = 1;   // the same of all that are left in the level
    double middle = 0;  // how far along the level it lies, from 0 to 1
    int lead = 0;       // the columns by which its start is further on than usual
  };

  /// `partial` has Game::undecided where tiles are to be made.
  Canvas(const Game& game, Level partial);
  /// Whether a route is drawn through all that is to be made: it is one end of a level that has no goal.
  bool growing() const { return growing_; }

  const Level& level() const { return level_; }
  bool finished() const { return level_.tiles.find(game_->undecided) == std::string::npos; }
  Stretch next() const;
  void paste(const Stretch& stretch, const Level& made);

 private:
  int firstUndecided() const;
  int offsetFor(int first) const;
  void giveMarks(Stretch& stretch, int offset) const;

  const Game* game_;
  Level level_;
  bool growing_;
  std::optional<Position> seam_;  // where the next stretch's route begins
};

}  // namespace tw
