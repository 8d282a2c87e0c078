// Playing a level in real time. All arithmetic is in integers, so a run replays exactly, natively and
// in WebAssembly. A game whose moves need ground is a platformer that jumps as high as they do; any
// other is seen from above.
#pragma once

#include "shared/game/game.hpp"

namespace tw {

constexpr int kTicksPerSecond = 50;
constexpr int kUnitsPerTile = 1000;
constexpr int kRunSpeed = 155;  // units a tick

struct Controls {
  int across = 0;  // -1 left, 1 right
  int down = 0;    // -1 up, 1 down; for games seen from above
  bool jump = false;
  bool bounce = false;  // a held jump counts as a new press, so it repeats on landing

  bool any() const { return across != 0 || down != 0 || jump; }
};

enum class Fate : std::uint8_t { kPlaying, kWon, kFell };

struct Player {
  static constexpr int kHalfWidth = 300;
  static constexpr int kHalfHeight = 350;

  int x = 0;  // of the centre, from the level's top-left corner
  int y = 0;
  int speedX = 0;  // in units a tick
  int speedY = 0;
  int footing = 0;   // ticks in which a jump is still possible, which forgives a late press
  int jumpWish = 0;  // ticks for which a press is remembered, which forgives an early one
  bool jumpHeld = false;
  bool facingLeft = false;
  int ticks = 0;
  Fate fate = Fate::kPlaying;

  Position tile() const { return {y / kUnitsPerTile, x / kUnitsPerTile}; }
  bool operator==(const Player&) const = default;
};

class Simulation {
 public:
  /// Refuses a level with no start. Play begins at the first, and any goal wins.
  Simulation(const Game& game, Level level);

  const Game& game() const { return *game_; }
  const Level& level() const { return level_; }
  bool hasGravity() const { return jumpSpeed_ > 0; }
  Player spawn() const;
  void step(Player& player, Controls controls) const;

 private:
  int depthInGround(const Player& player) const;
  void jumpAndFall(Player& player, Controls controls) const;
  void moveAcross(Player& player) const;
  void moveDown(Player& player, bool grounded) const;

  const Game* game_;
  Level level_;
  bool hasSlopes_;
  int jumpSpeed_ = 0;
};

}  // namespace tw
