// A game's moves, compiled into one decision tree. Each step of it tests one cell, so a condition ("there is
// ground below") and a tile that the player passes through are the same to whatever walks the tree.
#pragma once

#include <span>

#include "shared/game/tiles.hpp"
#include "shared/level/level.hpp"

namespace tw {

constexpr int kMaxMoveLength = 32;
constexpr int kMaxReach = 16;  // tiles from where a move began

/// Where the player must be to begin a move.
enum class Support : std::uint8_t { kNone, kGround, kHold, kLadder, kSpring };
enum class Action : std::uint8_t { kPlain, kJump, kPush, kDig };

/// A cell, counted from where a move begins, and what it must hold.
struct CellTest {
  Position offset;
  CellSet cells = 0;
  bool passes = false;  // the player moves through it

  bool operator==(const CellTest&) const = default;
};

/// A move as game.json has it.
struct MoveRule {
  std::string name;
  std::vector<Position> steps;
  Support needs = Support::kNone;
  std::vector<CellTest> conditions;
  Action action = Action::kPlain;
  bool stopAnywhere = false;
  bool mirror = false;
};

/// A node of the tree, which is laid out in preorder. Moves that begin alike share steps.
struct Step : CellTest {
  int cost = 0;     // tiles moved through so far
  int skip = 0;     // the next step to try when this one fails
  int parent = -1;  // the step before
  bool mayStop = false;
  Action action = Action::kPlain;  // of the move that stops here

  bool operator==(const Step&) const = default;
};

/// A move that was made.
struct Move {
  std::vector<Position> tiles;  // from where it began to where it stopped
  Action action = Action::kPlain;

  bool operator==(const Move&) const = default;
};

/// The one traversal of moves. Offers each of the steps [first, end) whose earlier steps `take` accepted.
template <typename AnyStep>
void walkSteps(const AnyStep* steps, int first, int end, const auto& take) {
  for (const AnyStep* step = steps + first; step != steps + end;)
    step = take(*step, static_cast<int>(step - steps)) ? step + 1 : steps + step->skip;
}

/// The steps that lead to steps[last], in order, and itself.
std::vector<int> stepsTo(std::span<const Step> steps, int last);

struct Game;

/// From Game::moves, or from Game::physics where the moves follow from that.
std::vector<Step> compileMoves(const Game& game);

}  // namespace tw
