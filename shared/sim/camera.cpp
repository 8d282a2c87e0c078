#include "shared/sim/camera.hpp"

#include <algorithm>

#include "shared/sim/episode.hpp"

namespace tw {
namespace {

constexpr int kTile = Camera::kTilePixels;
constexpr int kPlayerX = 30;  // left of the middle, since more matters ahead than behind
constexpr int kPlayerY = kCameraHeight / 2;
constexpr std::uint8_t kGround = 150;
constexpr std::uint8_t kHazard = 110;
constexpr std::uint8_t kFlag = 210;
constexpr std::uint8_t kGhost = 70;
constexpr std::uint8_t kPlayer = 255;
constexpr unsigned char kWall = 0;  // no tile has this symbol

// Whole tiles are drawn, on a sheet a little larger than the picture.
constexpr int kPanelColumns = kCameraWidth / kTile + 2;
constexpr int kPanelRows = kCameraHeight / kTile + 1;
constexpr std::size_t kPanelWidth = std::size_t{kPanelColumns} * kTile;

int toPixels(int units) { return units * kTile / kUnitsPerTile; }

}  // namespace

Camera::Camera(const Game& game) {
  for (int y = 0; y < kTile; ++y) {
    for (int x = 0; x < kTile; ++x) {
      for (const Tile& tile : game.tiles) {
        const bool above =
            (tile.slope == Slope::kUp && x + y < kTile - 1) || (tile.slope == Slope::kDown && x > y);
        stamps_[static_cast<unsigned char>(tile.symbol)][y][x] =
            game.among(game.is.hazard, tile.symbol)                                  ? kHazard
            : above || !game.among(static_cast<TileSet>(game.ground()), tile.symbol) ? 0
                                                                                     : kGround;
      }
      stamps_[static_cast<unsigned char>(game.goal.symbol)][y][x] = x == 1 || y < 2 ? kFlag : 0;
      stamps_[kWall][y][x] = kGround;
    }
  }
}

void Camera::shoot(const Level& level, const Player& player, std::span<std::uint8_t> pixels) const {
  const int left = toPixels(player.x) - kPlayerX;
  const int top = toPixels(player.y) - kPlayerY;
  const int insetX = left & (kTile - 1);
  const int insetY = top & (kTile - 1);
  std::array<std::array<std::uint8_t, kPanelWidth>, std::size_t{kPanelRows} * kTile> panel;
  for (int row = 0; row < kPanelRows; ++row) {
    // Above and below the level, its first and last rows go on.
    const std::string_view symbols = level.row(std::clamp((top - insetY) / kTile + row, 0, level.rows - 1));
    for (std::size_t i = 0; i < kPanelColumns; ++i) {
      const std::size_t column = (left - insetX) / kTile + i;
      const Stamp& stamp =
          stamps_[column < symbols.size() ? static_cast<unsigned char>(symbols[column]) : kWall];
      for (int y = 0; y < kTile; ++y) std::ranges::copy(stamp[y], &panel[row * kTile + y][i * kTile]);
    }
  }
  const auto dot = [&](int x, int y, std::uint8_t shade) {
    for (int down = -1; down <= 1; ++down) std::fill_n(&panel[insetY + y + down][insetX + x - 1], 3, shade);
  };
  dot(kPlayerX - toPixels(player.speedX * kTicksPerDecision),
      kPlayerY - toPixels(player.speedY * kTicksPerDecision), kGhost);
  dot(kPlayerX, kPlayerY, kPlayer);
  for (std::size_t y = 0; y < kCameraHeight; ++y)
    std::copy_n(&panel[insetY + y][insetX], kCameraWidth, &pixels[y * kCameraWidth]);
}

}  // namespace tw
