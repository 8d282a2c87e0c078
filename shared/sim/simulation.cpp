#include "shared/sim/simulation.hpp"

#include <algorithm>

namespace tw {
namespace {

// Tuned so that a player can make the moves that the judge allows, with little to spare.
constexpr int kRunSpeed = 155;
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

int approach(int speed, int direction) {
  return speed + std::clamp(direction * kRunSpeed - speed, -kAcceleration, kAcceleration);
}

}  // namespace

Simulation::Simulation(const Game& game, Level level) : game_(&game), level_(std::move(level)) {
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

bool Simulation::blocked(const Player& player) const {
  return touches(player, [&](Position at) {
    if (level_.contains(at)) return !game_->isOpen(level_[at]);
    return !hasGravity() || !level_.contains({level_.rows - 1, at.column}) ||
           at.row < 0;  // only a pit leads out
  });
}

/// Moves along one axis. Returns whether something was hit, and then stops flush against it.
bool Simulation::slide(Player& player, int& coordinate, int speed, int half) const {
  coordinate += speed;
  if (!blocked(player)) return false;
  coordinate = speed > 0 ? tileOf(coordinate + half - 1) * kUnitsPerTile - half
                         : (tileOf(coordinate - half) + 1) * kUnitsPerTile + half;
  return true;
}

void Simulation::jumpAndFall(Player& player, bool jump) const {
  player.jumpWish = jump && !player.jumpHeld ? kWishTicks : std::max(0, player.jumpWish - 1);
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
  player.speedX = approach(player.speedX, controls.across);
  if (hasGravity()) {
    jumpAndFall(player, controls.jump);
  } else {
    player.speedY = approach(player.speedY, controls.down);
  }
  if (slide(player, player.x, player.speedX, Player::kHalfWidth)) player.speedX = 0;
  if (slide(player, player.y, player.speedY, Player::kHalfHeight)) {
    if (player.speedY > 0 && hasGravity()) player.footing = kFootingTicks;
    player.speedY = 0;
  }
  if (touches(player, [&](Position at) { return level_.contains(at) && level_[at] == game_->goal.symbol; })) {
    player.fate = Fate::kWon;
  } else if (player.y - Player::kHalfHeight > level_.rows * kUnitsPerTile) {
    player.fate = Fate::kFell;
  }
}

}  // namespace tw
