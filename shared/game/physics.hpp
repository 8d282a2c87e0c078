// How a player moves in real time. All arithmetic is in integers, so a run replays exactly on any machine.
#pragma once

#include <algorithm>

namespace tw {

constexpr int kTicksPerSecond = 50;
constexpr int kUnitsPerTile = 1000;
constexpr int kHalfWidth = 300;  // of the player
constexpr int kHalfHeight = 350;
constexpr int kGravity = 18;
constexpr int kFallSpeed = 200;

/// Speeds are in units a tick.
struct Physics {
  int runSpeed = 155;
  int jumpHeight = -1;  // in tiles; -1 in a game that is seen from above
  int springHeight = -1;

  /// The speed after a tick of steering in a direction: -1, 0 or 1.
  int steered(int speed, int direction) const {
    constexpr int kAcceleration = 40;
    return speed + std::clamp(direction * runSpeed - speed, -kAcceleration, kAcceleration);
  }
  bool operator==(const Physics&) const = default;
};

/// The speed that clears so many tiles, with a little to spare.
constexpr int launchSpeed(int tiles) {
  constexpr int kSpareHeight = 350;
  int speed = 0;
  for (int height = 0; height < tiles * kUnitsPerTile + kSpareHeight;) height += speed += kGravity;
  return speed;
}

/// Rounds down, also outside the level.
constexpr int tileOf(int units) {
  constexpr int kTilesOutside = 64;
  return static_cast<int>(static_cast<unsigned>(units + kTilesOutside * kUnitsPerTile) / kUnitsPerTile) -
         kTilesOutside;
}

}  // namespace tw
