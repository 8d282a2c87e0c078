// Playing a level in real time. All arithmetic is in integers, so a run replays exactly, natively and
// in WebAssembly. A game with gravity is a platformer; any other is seen from above.
#pragma once

#include <memory>

#include "shared/game/patrols.hpp"

namespace tw {

struct Controls {
  int across = 0;  // -1 left, 1 right
  int down = 0;    // -1 up, 1 down; on a ladder, or in a game seen from above
  bool jump = false;
  bool bounce = false;  // a held jump counts as a new press, so it repeats on landing

  bool any() const { return across != 0 || down != 0 || jump; }
};

enum class Fate : std::uint8_t { kPlaying, kWon, kFell, kKilled };

/// The pick-ups that were taken and the enemies that were stomped, by their places in the level. Copies share
/// it, since a search or a replay holds a player for every tick.
class Removed {
 public:
  std::span<const Position> all() const {
    return places_ ? std::span(*places_) : std::span<const Position>();
  }
  bool contains(Position at) const { return std::ranges::binary_search(all(), at); }
  void add(Position at);
  bool operator==(const Removed& other) const { return std::ranges::equal(all(), other.all()); }

 private:
  std::shared_ptr<const std::vector<Position>> places_;
};

struct Player {
  int x = 0;  // of the centre, from the level's top-left corner
  int y = 0;
  int speedX = 0;  // in units a tick
  int speedY = 0;
  int coyoteTicks = 0;  // in which a jump is still possible, which forgives a late press
  int jumpBuffer = 0;   // ticks for which a press is remembered, which forgives an early one
  int ticks = 0;
  int pickups = 0;
  TileSet keys = 0;
  bool jumpHeld = false;
  bool facingLeft = false;
  bool climbing = false;
  Fate fate = Fate::kPlaying;
  Removed removed;

  Position tile() const { return {y / kUnitsPerTile, x / kUnitsPerTile}; }
  bool operator==(const Player&) const = default;
};

/// Something other than the player that moves or vanishes in play.
struct Thing {
  char symbol = 0;
  int x = 0;  // of its tile's top-left corner, in units
  int y = 0;
  bool mirrored = false;
};

/// An enemy sets off to the left. Its place follows from the time alone, so no state need hold it.
Thing enemyAt(const Patrol& patrol, int ticks);

class Simulation {
 public:
  /// Refuses a level with no start. Play begins at the first, and any goal wins.
  Simulation(const Game& game, Level level);

  const Game& game() const { return *game_; }
  const Level& level() const { return level_; }

  std::span<const Patrol> patrols() const { return patrols_; }
  Player spawn() const;
  void step(Player& player, Controls controls) const;
  /// Whether the player left the ground in the last step.
  bool launched(const Player& player) const;
  /// As a player in this state sees them.
  std::vector<Thing> things(const Player& player) const;

 private:
  bool holds(TileSet tiles, Position at) const {
    return has(tiles, game_->contentAt(level_, game_->wrapped(level_, at)));
  }
  int depthInGround(const Player& player) const;
  int depthInPlatform(const Player& player, int feetBefore, bool descending) const;
  bool cling(Player& player, Controls controls) const;
  void jumpAndFall(Player& player, Controls controls) const;
  void moveAcross(Player& player) const;
  void moveDown(Player& player, bool grounded, bool descending) const;
  void touchTiles(Player& player) const;
  void meetEnemies(Player& player, int feetBefore) const;

  const Game* game_;
  Level level_;
  bool hasSlopes_;
  int jumpSpeed_;
  int springSpeed_;
  std::vector<Patrol> patrols_;
  std::vector<Position> items_;  // pick-ups and locks
  int pickups_ = 0;
};

}  // namespace tw
