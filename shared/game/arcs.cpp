#include "shared/game/arcs.hpp"

#include <algorithm>
#include <climits>
#include <utility>

namespace tw {
namespace {

// Where the player's centre is at take-off, from the left side of the tile.
constexpr int kAgainstWall = kUnitsPerTile - kHalfWidth;
constexpr int kOverEdge = kUnitsPerTile + kHalfWidth;
constexpr int kLateTicks = 2;  // of coyote time, which a jump over the edge uses
constexpr int kRowsDown = 6;   // below this, falling takes over

struct Flight {
  int x = kAgainstWall;
  int speed = 0;          // upwards
  int steerAbove = 0;     // the rows to rise before steering
  int ceiling = INT_MAX;  // the open rows above the take-off
  bool turnsBack = false;
};

class Tracer {
 public:
  Tracer(const Game& game, Flight flight) : game_(game), x_(flight.x) {
    const Physics& physics = game.physics;
    int speedX = flight.steerAbove == 0 ? physics.runSpeed : 0;
    int speedY = -flight.speed;
    bool steering = flight.steerAbove == 0;
    if (flight.x == kOverEdge && steering && flight.speed > 0) x_ += kLateTicks * physics.runSpeed;
    for (sweep(false); foot().row < kRowsDown && fits(); speedY = std::min(kFallSpeed, speedY + kGravity)) {
      steering |= -foot().row >= flight.steerAbove;
      direction_ = steering && flight.turnsBack ? -1 : 1;
      x_ += speedX = physics.steered(speedX, steering ? direction_ : 0);
      sweep(false);
      const int footRow = foot().row;
      y_ += speedY;
      if (-tileOf(y_ - kHalfHeight) > flight.ceiling) {
        y_ = -flight.ceiling * kUnitsPerTile + kHalfHeight;
        speedY = 0;
      }
      sweep(foot().row > footRow);
      if (flight.turnsBack && speedY > 0 && foot().column < 0) break;
    }
    while (!tests.empty() && !tests.back().passes) tests.pop_back();
  }

  std::vector<CellTest> tests;

 private:
  Position foot() const {
    return {tileOf(y_ + kHalfHeight - 1), tileOf(direction_ > 0 ? x_ + kHalfWidth - 1 : x_ - kHalfWidth)};
  }
  bool fits() const { return cost_ + 2 <= kMaxMoveLength && std::abs(foot().column) + 2 <= kMaxReach; }

  /// Adds the cells that the box has just entered. `landing` if its feet came down into a new row.
  void sweep(bool landing) {
    std::vector<Position> now;
    for (int row = tileOf(y_ - kHalfHeight); row <= foot().row; ++row) {
      for (int column = tileOf(x_ - kHalfWidth); column <= tileOf(x_ + kHalfWidth - 1); ++column) {
        const Position at = now.emplace_back(Position{row, column});
        if (at != foot() && std::ranges::count(box_, at) == 0) tests.push_back({at, game_.passable(landing)});
      }
    }
    box_ = std::move(now);
    if (std::exchange(lastFoot_, foot()) == foot()) return;
    tests.push_back({foot(), game_.passable(landing), true});
    ++cost_;
  }

  const Game& game_;
  int x_;
  int y_ = kUnitsPerTile - kHalfHeight;
  int direction_ = 1;
  int cost_ = 0;
  std::vector<Position> box_{{}};
  Position lastFoot_;
};

}  // namespace

std::vector<MoveRule> movesOnFoot(const Game& game) {
  MoveRule fall{.name = "fall", .stopAnywhere = true, .mirror = true};
  // At full speed, so many rows go by for each column of drift.
  for (int row = 1; (row - 1) * game.physics.runSpeed < kFallSpeed; ++row) fall.steps.push_back({row, 0});
  fall.steps.push_back(fall.steps.back() + Position{0, 1});
  std::vector<MoveRule> moves{fall,
                              {.name = "walk", .steps = {{0, 1}}, .needs = Support::kHold, .mirror = true}};
  if (game.is.ladder != 0) moves.push_back({.name = "climb", .steps = {{-1, 0}}, .needs = Support::kLadder});
  return moves;
}

std::vector<Arc> arcsOf(const Game& game) {
  std::vector<Arc> arcs{{Support::kGround, Tracer(game, {kOverEdge}).tests}};
  const auto addJumps = [&](Support needs, int height, int lowestCeiling) {
    const int speed = launchSpeed(height);
    const auto add = [&](Flight flight) { arcs.push_back({needs, Tracer(game, flight).tests}); };
    for (int rows = 0; rows <= height; ++rows) add({kAgainstWall, speed, rows});
    for (const int x : {kOverEdge - 1, kOverEdge}) add({x, speed});
    for (int ceiling = lowestCeiling; ceiling <= height; ++ceiling) {
      for (const int x : {kAgainstWall, kOverEdge}) add({x, speed, 0, ceiling});
      if (ceiling > 0) add({kAgainstWall, speed, 1, ceiling});
      if (ceiling > 1) add({kAgainstWall, speed, ceiling, ceiling});
    }
    // Round the end of a ledge overhead.
    for (int rows = 2; rows <= height; ++rows) add({kOverEdge, speed, rows, INT_MAX, true});
  };
  addJumps(Support::kHold, game.physics.jumpHeight, 0);
  if (game.is.spring != 0) addJumps(Support::kSpring, game.physics.springHeight, game.physics.jumpHeight + 1);
  return arcs;
}

}  // namespace tw
