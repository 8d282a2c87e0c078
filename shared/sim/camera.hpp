// What an agent sees: a small grey picture that follows the player.
#pragma once

#include "shared/sim/simulation.hpp"

namespace tw {

constexpr int kCameraWidth = 86;
constexpr int kCameraHeight = 64;
constexpr std::size_t kCameraPixels = std::size_t{kCameraWidth} * kCameraHeight;

class Camera {
 public:
  static constexpr int kTilePixels = 4;

  explicit Camera(const Game& game);
  /// Row by row. One picture cannot show speed, so the player trails a ghost of a decision ago.
  void shoot(const Level& level, const Player& player, std::span<std::uint8_t> pixels) const;

 private:
  using Stamp = std::array<std::array<std::uint8_t, kTilePixels>, kTilePixels>;

  std::array<Stamp, 256> stamps_{};  // by symbol
};

/// A pixel as a network takes it.
constexpr float kPerShade = 1.F / 255;

}  // namespace tw
