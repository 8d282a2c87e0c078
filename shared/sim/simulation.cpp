#include "shared/sim/simulation.hpp"

#include <algorithm>
#include <utility>

namespace tw {
namespace {

constexpr int kCoyoteTicks = 4;
constexpr int kJumpBufferTicks = 5;
constexpr int kClimbSpeed = 100;
constexpr int kHazardMercy = 120;  // so far into a hazard's tile does no harm
constexpr int kEnemySpeed = 35;
constexpr int kEnemyHalfWidth = 280;
constexpr int kEnemyHeight = 560;

/// Whether `test` holds for a tile under the player's box, shrunk by `inset`.
bool touches(const Player& player, const auto& test, int inset = 0) {
  const Position first{tileOf(player.y - kHalfHeight + inset), tileOf(player.x - kHalfWidth + inset)};
  const Position last{tileOf(player.y + kHalfHeight - 1 - inset), tileOf(player.x + kHalfWidth - 1 - inset)};
  for (int row = first.row; row <= last.row; ++row) {
    for (int column = first.column; column <= last.column; ++column) {
      if (test({row, column})) return true;
    }
  }
  return false;
}

/// Where a coordinate that has run into a tile stands flush against it.
int flush(int coordinate, int speed, int half) {
  return speed > 0 ? tileOf(coordinate + half - 1) * kUnitsPerTile - half
                   : (tileOf(coordinate - half) + 1) * kUnitsPerTile + half;
}

}  // namespace

Thing enemyAt(const Patrol& patrol, int ticks) {
  const int length = (patrol.columns.last - patrol.columns.first) * kUnitsPerTile;
  const int walked = (patrol.columns.last - patrol.origin.column) * kUnitsPerTile + ticks * kEnemySpeed;
  const int lap = length == 0 ? 0 : walked % (2 * length);
  return {0, patrol.columns.first * kUnitsPerTile + std::abs(length - lap), patrol.row * kUnitsPerTile,
          lap <= length};
}

void Removed::add(Position at) {
  const auto more = std::make_shared<std::vector<Position>>(all().begin(), all().end());
  more->insert(std::ranges::lower_bound(*more, at), at);
  places_ = more;
}

Simulation::Simulation(const Game& game, Level level)
    : game_(&game),
      level_(std::move(level)),
      hasSlopes_(game.slopes(Slope::kNone) != game.allTiles()),
      jumpSpeed_(launchSpeed(game.physics.jumpHeight)),
      springSpeed_(launchSpeed(game.physics.springHeight)),
      patrols_(patrolsOf(game, level_)),
      items_(level_.findAny(game.symbolsOf(game.is.pickup | (game.is.lock & game.movable())))) {
  if (level_.tiles.find_first_of(game.symbolsOf(game.is.start)) == std::string::npos)
    refuse("This level has no start to play from.");
  for (const Position at : items_) pickups_ += holds(game.is.pickup, at) ? 1 : 0;
}

Player Simulation::spawn() const {
  const Position start = level_.findAny(game_->symbolsOf(game_->is.start)).front();
  return {.x = start.column * kUnitsPerTile + kUnitsPerTile / 2,
          .y = (start.row + 1) * kUnitsPerTile - kHalfHeight};
}

/// How far the player's feet are below the top of what the player overlaps; 0 if that is nothing.
int Simulation::depthInGround(const Player& player) const {
  const Game& game = *game_;
  const TileSet open = game.is.open | (player.keys == 0 ? 0 : game.openedBy(player.keys));
  int depth = 0;
  touches(player, [&](Position at) {
    int top = at.row * kUnitsPerTile;
    const Position inside = game.wrapped(level_, at);
    if (level_.contains(inside)) {
      if (game.among(open, level_[inside])) return false;
      // The player's box rests on a slope by its uphill corner.
      const Slope slope = game.tile(level_[inside]).slope;
      const int along = player.x - at.column * kUnitsPerTile;
      if (slope == Slope::kUp) top += std::max(0, kUnitsPerTile - along - kHalfWidth);
      if (slope == Slope::kDown) top += std::max(0, along - kHalfWidth);
    } else if (game.hasGravity() && !game.solidOutside && at.row >= 0 &&
               level_.contains({0, inside.column})) {
      return false;  // only a pit leads out
    }
    depth = std::max(depth, player.y + kHalfHeight - top);
    return false;
  });
  return depth;
}

/// The same for a one-way platform, or the top of a ladder, that the feet have just come down on.
int Simulation::depthInPlatform(const Player& player, int feetBefore, bool descending) const {
  const Behaviours& is = game_->is;
  const int row = tileOf(player.y + kHalfHeight - 1);
  if (row * kUnitsPerTile < feetBefore) return 0;
  const bool landed = touches(player, [&](Position at) {
    return at.row == row && (holds(is.platform, at) ||
                             (!descending && holds(is.ladder, at) && !holds(is.ladder, at - Position{1, 0})));
  });
  return landed ? player.y + kHalfHeight - row * kUnitsPerTile : 0;
}

void Simulation::moveAcross(Player& player) const {
  const int x = std::exchange(player.x, player.x + player.speedX);
  const int depth = depthInGround(player);
  if (depth == 0) return;
  if (hasSlopes_ && depth <= std::abs(player.speedX)) {
    player.y -= depth;
    if (depthInGround(player) == 0) return;
    player.y += depth;
  }
  player.x = flush(player.x, player.speedX, kHalfWidth);
  // What is in the way may be a slope in the player's own column.
  if ((player.x - x) * player.speedX < 0 || depthInGround(player) > 0) player.x = x;
  player.speedX = 0;
}

void Simulation::moveDown(Player& player, bool grounded, bool descending) const {
  const Behaviours& is = game_->is;
  const bool falling = player.speedY > 0;
  // Someone who runs down a slope stays on it.
  const int reach = hasSlopes_ && grounded && falling ? std::abs(player.speedX) : 0;
  const int feet = player.y + kHalfHeight;
  player.y += player.speedY + reach;
  int depth = depthInGround(player);
  if (falling && (is.platform | is.ladder) != 0)
    depth = std::max(depth, depthInPlatform(player, feet, descending));
  if (depth == 0) {
    player.y -= reach;
    return;
  }
  const bool sprung =
      falling && is.spring != 0 && touches(player, [&](Position at) { return holds(is.spring, at); });
  player.y = falling ? player.y - depth : flush(player.y, player.speedY, kHalfHeight);
  if (falling && game_->hasGravity()) player.coyoteTicks = sprung ? 0 : kCoyoteTicks;
  player.speedY = sprung ? -springSpeed_ - kGravity : 0;
}

/// Whether a ladder or a rope holds the player in this tick.
bool Simulation::cling(Player& player, Controls controls) const {
  const Behaviours& is = game_->is;
  if ((is.ladder | is.rope) == 0) return false;
  const bool onLadder = holds(is.ladder, player.tile()) ||
                        holds(is.ladder, {tileOf(player.y + kHalfHeight - 1), player.tile().column});
  const bool onRope = holds(is.rope, player.tile()) && controls.down <= 0;
  // The up key both climbs and jumps, so on a ladder only the jump key jumps.
  const bool leaps =
      controls.jump && !player.jumpHeld && player.climbing && (controls.down == 0 || !onLadder);
  const bool grabs = player.climbing || player.speedY > 0 || (onLadder && controls.down < 0);
  player.climbing = (onLadder || onRope) && grabs && !leaps;
  if (!player.climbing) return false;
  player.speedY = onLadder ? controls.down * kClimbSpeed : 0;
  player.coyoteTicks = kCoyoteTicks;
  player.jumpHeld = controls.jump;
  player.jumpBuffer = 0;
  return true;
}

void Simulation::jumpAndFall(Player& player, Controls controls) const {
  const bool jump = controls.jump;
  player.jumpBuffer =
      jump && (controls.bounce || !player.jumpHeld) ? kJumpBufferTicks : std::max(0, player.jumpBuffer - 1);
  player.jumpHeld = jump;
  if (player.jumpBuffer > 0 && player.coyoteTicks > 0) {
    player.speedY = -jumpSpeed_;
    player.jumpBuffer = player.coyoteTicks = 0;
    return;
  }
  // Letting go while rising cuts the jump short.
  player.speedY = std::min(kFallSpeed, player.speedY + (player.speedY < 0 && !jump ? 4 : 1) * kGravity);
  player.coyoteTicks = std::max(0, player.coyoteTicks - 1);
}

void Simulation::touchTiles(Player& player) const {
  const Game& game = *game_;
  bool onGoal = false;
  touches(player, [&, goal = game.markTiles() & ~game.is.start](Position touched) {
    const Position at = game.wrapped(level_, touched);
    const int content = game.contentAt(level_, at);
    onGoal |= has(goal, content);
    if (!has(game.is.pickup, content) || player.removed.contains(at)) return false;
    player.removed.add(at);
    player.keys |= game.is.key & game.setOf(level_[at]);
    ++player.pickups;
    return false;
  });
  if ((onGoal || !game.win.reach) && (player.pickups == pickups_ || !game.win.collect)) {
    player.fate = Fate::kWon;
  } else if (game.is.hazard != 0 &&
             touches(player, [&](Position at) { return holds(game.is.hazard, at); }, kHazardMercy)) {
    player.fate = Fate::kKilled;
  } else if (player.y - kHalfHeight > level_.rows * kUnitsPerTile) {
    player.fate = Fate::kFell;
  }
}

void Simulation::meetEnemies(Player& player, int feetBefore) const {
  for (const Patrol& patrol : patrols_) {
    const int ground = (patrol.row + 1) * kUnitsPerTile;
    const int top = ground - kEnemyHeight;
    if (player.y + kHalfHeight <= top || player.y - kHalfHeight >= ground ||
        std::abs(enemyAt(patrol, player.ticks).x + kUnitsPerTile / 2 - player.x) >=
            kHalfWidth + kEnemyHalfWidth ||
        player.removed.contains(patrol.origin))
      continue;
    if (player.y + kHalfHeight > feetBefore && feetBefore <= top + kEnemyHeight / 3) {
      player.removed.add(patrol.origin);
      player.speedY = -jumpSpeed_ * 2 / 3;  // no higher than a jump from the enemy's own ground
    } else {
      player.fate = Fate::kKilled;
    }
  }
}

void Simulation::step(Player& player, Controls controls) const {
  if (player.fate != Fate::kPlaying) return;
  ++player.ticks;
  const Physics& physics = game_->physics;
  const bool grounded = player.coyoteTicks == kCoyoteTicks;
  const int feet = player.y + kHalfHeight;
  player.speedX = physics.steered(player.speedX, controls.across);
  if (controls.across != 0) player.facingLeft = controls.across < 0;
  if (!game_->hasGravity()) {
    player.speedY = physics.steered(player.speedY, controls.down);
  } else if (!cling(player, controls)) {
    jumpAndFall(player, controls);
  }
  moveAcross(player);
  if (const int width = level_.columns * kUnitsPerTile; game_->wraps) player.x = (player.x + width) % width;
  moveDown(player, grounded, controls.down > 0);
  meetEnemies(player, feet);
  if (player.fate == Fate::kPlaying) touchTiles(player);
}

bool Simulation::launched(const Player& player) const {
  return game_->hasGravity() && (player.speedY == -jumpSpeed_ ||
                                 (game_->is.spring != 0 && player.speedY == -springSpeed_ - kGravity));
}

std::vector<Thing> Simulation::things(const Player& player) const {
  std::vector<Thing> all;
  for (const Position at : items_) {
    if (!player.removed.contains(at) && !holds(game_->openedBy(player.keys), at))
      all.push_back({level_[at], at.column * kUnitsPerTile, at.row * kUnitsPerTile});
  }
  for (const Patrol& patrol : patrols_) {
    if (!player.removed.contains(patrol.origin))
      all.emplace_back(enemyAt(patrol, player.ticks)).symbol = level_[patrol.origin];
  }
  return all;
}

}  // namespace tw
