// Many levels side by side.
#pragma once

#include "shared/render/render.hpp"

namespace tw {

constexpr double kMaxContactSheetPixels = 128e6;

/// Where each level goes, in tiles: in a grid, with one tile between them.
struct SheetLayout {
  int cellRows = 0;
  int cellColumns = 0;
  int across = 1;
  int rows = 0;
  int columns = 0;

  /// Refuses a picture past kMaxContactSheetPixels.
  SheetLayout(std::span<const Level> levels, int scale);
  Position corner(int number) const { return {number / across * cellRows, number % across * cellColumns}; }
};

Image renderContactSheet(const Game& game, const Art& art, std::span<const Level> levels, bool withRoutes,
                         int scale = 1);

}  // namespace tw
