#include "shared/sim/simulation.hpp"

#include <algorithm>
#include <cstdlib>

namespace tw {
namespace {

// Tuned so that a player can make the moves that the judge allows, with little to spare.
constexpr int kAcceleration = 40;
constexpr int kGravity = 18;
constexpr int kFallSpeed = 200;
constexpr int kSpareHeight = 350;
constexpr int kFootingTicks = 4;
constexpr int kWishTicks = 5;

/// Rounds down, also just outside the level.
int tileOf(int units) { return (units + kUnitsPerTile) / kUnitsPerTile - 1; }

bool touches(const Player& player, const auto& test) {
  for (const int y : {player.y - Player::kHalfHeight, player.y + Player::kHalfHeight - 1}) {
    for (const int x : {player.x - Player::kHalfWidth, player.x + Player::kHalfWidth - 1}) {
      if (test({tileOf(y), tileOf(x)})) return true;
    }
  }
  return false;
}

/// Where a coordinate that has run into a tile stands flush against it.
int flush(int coordinate, int speed, int half) {
  return speed > 0 ? tileOf(coordinate + half - 1) * kUnitsPerTile - half
                   : (tileOf(coordinate - half) + 1) * kUnitsPerTile + half;
}

int approach(int speed, int direction) {
  return speed + std::clamp(direction * kRunSpeed - speed, -kAcceleration, kAcceleration);
}

}  // namespace

Simulation::Simulation(const Game& game, Level level)
    : game_(&game), level_(std::move(level)), hasSlopes_(game.slopes(Slope::kNone) != game.allTiles()) {
  if (level_.find(game.start.symbol).empty()) refuse("This level has no start to play from.");
  int rise = -1;
  for (std::size_t i = game.stepsFromAnywhere; i < game.steps.size(); ++i) {
    rise = std::max({rise, 0, -game.steps[i].offset.row});
  }
  for (int height = 0; height < rise * kUnitsPerTile + kSpareHeight;) height += jumpSpeed_ += kGravity;
}

Player Simulation::spawn() const {
  const Position start = level_.find(game_->start.symbol).front();
  return {.x = start.column * kUnitsPerTile + kUnitsPerTile / 2,
          .y = (start.row + 1) * kUnitsPerTile - Player::kHalfHeight};
}

/// How far the player's feet are below the top of what the player overlaps; 0 if that is nothing.
int Simulation::depthInGround(const Player& player) const {
  int depth = 0;
  touches(player, [&](Position at) {
    int top = at.row * kUnitsPerTile;
    if (level_.contains(at)) {
      const Tile& tile = game_->tiles[game_->indexOf(level_[at])];
      if (tile.open) return false;
      // The player's box rests on a slope by its uphill corner.
      const int along = player.x - at.column * kUnitsPerTile;
      if (tile.slope == Slope::kUp) top += std::max(0, kUnitsPerTile - along - Player::kHalfWidth);
      if (tile.slope == Slope::kDown) top += std::max(0, along - Player::kHalfWidth);
    } else if (hasGravity() && at.row >= 0 && level_.contains({0, at.column})) {
      return false;  // only a pit leads out
    }
    depth = std::max(depth, player.y + Player::kHalfHeight - top);
    return false;
  });
  return depth;
}

void Simulation::moveAcross(Player& player) const {
  const Player before = player;
  player.x += player.speedX;
  const int depth = depthInGround(player);
  if (depth == 0) return;
  if (hasSlopes_ && depth <= std::abs(player.speedX)) {
    player.y -= depth;
    if (depthInGround(player) == 0) return;
    player.y = before.y;
  }
  player.x = flush(player.x, player.speedX, Player::kHalfWidth);
  // What is in the way may be a slope in the player's own column.
  if ((player.x - before.x) * player.speedX < 0 || depthInGround(player) > 0) player.x = before.x;
  player.speedX = 0;
}

void Simulation::moveDown(Player& player, bool grounded) const {
  // Someone who runs down a slope stays on it.
  const int reach = hasSlopes_ && grounded && player.speedY > 0 ? std::abs(player.speedX) : 0;
  player.y += player.speedY + reach;
  const int depth = depthInGround(player);
  if (depth == 0) {
    player.y -= reach;
    return;
  }
  player.y = player.speedY > 0 ? player.y - depth : flush(player.y, player.speedY, Player::kHalfHeight);
  if (player.speedY > 0 && hasGravity()) player.footing = kFootingTicks;
  player.speedY = 0;
}

void Simulation::jumpAndFall(Player& player, Controls controls) const {
  const bool jump = controls.jump;
  player.jumpWish =
      jump && (controls.bounce || !player.jumpHeld) ? kWishTicks : std::max(0, player.jumpWish - 1);
  player.jumpHeld = jump;
  if (player.jumpWish > 0 && player.footing > 0) {
    player.speedY = -jumpSpeed_;
    player.jumpWish = player.footing = 0;
    return;
  }
  // Letting go while rising cuts the jump short.
  player.speedY = std::min(kFallSpeed, player.speedY + (player.speedY < 0 && !jump ? 4 : 1) * kGravity);
  player.footing = std::max(0, player.footing - 1);
}

void Simulation::step(Player& player, Controls controls) const {
  if (player.fate != Fate::kPlaying) return;
  ++player.ticks;
  const bool grounded = player.footing == kFootingTicks;
  player.speedX = approach(player.speedX, controls.across);
  if (controls.across != 0) player.facingLeft = controls.across < 0;
  if (hasGravity()) {
    jumpAndFall(player, controls);
  } else {
    player.speedY = approach(player.speedY, controls.down);
  }
  moveAcross(player);
  moveDown(player, grounded);
  if (touches(player, [&](Position at) { return level_.contains(at) && level_[at] == game_->goal.symbol; })) {
    player.fate = Fate::kWon;
  } else if (player.y - Player::kHalfHeight > level_.rows * kUnitsPerTile) {
    player.fate = Fate::kFell;
  }
}

}  // namespace tw
