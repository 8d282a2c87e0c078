#include <algorithm>
#include <bit>

#include "shared/definition/sections.hpp"

namespace tw {
namespace {

class Checker {
 public:
  Checker(const Game& game, const Field& root) : game_(game), is_(game.is), root_(root) {}

  void checkTiles() const {
    const TileSet special =
        is_.hazard | is_.platform | is_.ladder | is_.rope | is_.pickup | is_.enemy | is_.target;
    forbid(special & 1, "is the empty tile, so it can only be \"open\"");
    const TileSet onTarget = is_.target & (is_.start | is_.crate) & ~game_.setOf(game_.start.symbol);
    forbid(special & game_.markTiles() & ~onTarget, "is the start or the goal, so it can only be \"open\"");
    forbid(is_.key & ~is_.pickup, "opens a lock, so it must be a \"pickup\"");
    forbid(is_.hazard & (is_.pickup | is_.platform | is_.ladder | is_.rope | is_.enemy),
           "is a \"hazard\", which kills before anything else about it can matter");
    // In play these come and go, and leave the empty tile.
    const TileSet fixtures =
        is_.platform | is_.ladder | is_.rope | is_.spring | is_.diggable | ~game_.slopes(Slope::kNone);
    forbid(game_.movable() & (fixtures | (is_.target & ~onTarget)),
           "moves or vanishes in play, so it cannot also be a part of the terrain");
    forbid((is_.pickup & is_.enemy) | (is_.crate & is_.lock),
           "moves or vanishes in two ways; make two tiles of it");
    if (!game_.hasGravity())
      forbid(is_.platform | is_.rope | is_.spring | is_.enemy,
             "needs gravity, and no move of this game needs ground");
    if (game_.hasGravity())
      forbid(is_.crate, "is a crate, and crates do not fall, so the game cannot have gravity");
    if (game_.physics.springHeight < 0)
      forbid(is_.spring, game_.movesFollowPhysics()
                             ? "is a spring, but \"physics\" gives no \"spring\" height"
                             : "is a spring, but no move has \"needs\": \"spring\"");
    if (!does(Action::kPush)) forbid(is_.crate, "is a crate, but no move has \"does\": \"push\"");
    if (!does(Action::kDig)) forbid(is_.diggable, "is diggable, but no move has \"does\": \"dig\"");
  }

  void checkWin() const {
    if (!game_.win.reach && root_.find("goal"))
      root_["goal"].refuse("is never reached, since \"win\" lacks \"reach\"");
    if (game_.win.collect && is_.pickup == 0)
      root_["win"].refuse("\"collect\" needs a tile that is a \"pickup\"");
    if (game_.win.cover && (is_.crate == 0 || is_.target == 0))
      root_["win"].refuse("\"cover\" needs a tile that is a \"crate\" and one that is a \"target\"");
  }

  void checkMoves() const {
    for (std::size_t i = 0; i < game_.moves.size(); ++i) {
      const MoveRule& move = game_.moves[i];
      const auto require = [&](bool holds, std::string_view cause) {
        if (!holds) root_["moves"].items()[i].refuse(cause);
      };
      const Position end = move.steps.back();
      const bool oneTile = move.steps.size() == 1 && std::max(std::abs(end.row), std::abs(end.column)) == 1;
      require(move.needs != Support::kLadder || is_.ladder != 0, "needs a ladder, and no tile is one");
      require(move.needs != Support::kSpring || is_.spring != 0, "needs a spring, and no tile is one");
      require(move.action != Action::kPush || is_.crate != 0, "pushes, and no tile is a \"crate\"");
      require(move.action != Action::kDig || is_.diggable != 0, "digs, and no tile is \"diggable\"");
      require(move.action == Action::kPlain || game_.inTurns,
              "pushing and digging go a tile at a time, so they need \"play\": \"turns\"");
      require(oneTile || !game_.inTurns,
              "in a game that is played in turns, a move is one step to a neighbouring tile");
    }
  }

  void checkPlay() const {
    if (!game_.inTurns) return;
    if (game_.movesFollowPhysics()) root_["physics"].refuse("is for play in real time, not in turns");
    if (game_.judgedBySimulation) root_["judge"].refuse("the simulation runs in real time, not in turns");
    forbid(is_.enemy, "walks in real time, not in turns; a \"hazard\" is an enemy that stands still");
    forbid(game_.allTiles() & ~game_.slopes(Slope::kNone), "is a slope, which only play in real time has");
  }

 private:
  bool does(Action action) const { return std::ranges::count(game_.moves, action, &MoveRule::action) > 0; }

  void forbid(TileSet tiles, std::string_view cause) const {
    tiles &= game_.allTiles();
    if (tiles == 0) return;
    const int first = std::countr_zero(tiles);
    root_["tiles"].items()[first].refuse('\'', game_.tiles[first].symbol, "' ", cause);
  }

  const Game& game_;
  const Behaviours& is_;
  const Field& root_;
};

}  // namespace

void checkCombination(const Game& game, const Field& root) {
  const Checker checker(game, root);
  checker.checkWin();
  checker.checkMoves();
  checker.checkPlay();
  checker.checkTiles();
}

}  // namespace tw
