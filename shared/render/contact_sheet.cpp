#include "shared/render/contact_sheet.hpp"

#include <algorithm>
#include <cmath>

namespace tw {

SheetLayout::SheetLayout(std::span<const Level> levels, int scale) {
  for (const Level& level : levels) {
    cellRows = std::max(cellRows, level.rows + 1);
    cellColumns = std::max(cellColumns, level.columns + 1);
  }
  const int count = static_cast<int>(levels.size());
  if (count == 0) refuse("there is no level to draw");
  if (1.0 * count * cellRows * cellColumns * std::pow(kTileSize * scale, 2) > kMaxContactSheetPixels) {
    refuse("a picture of ", counted(count, "level"),
           " would pass the limit of 128 megapixels; draw fewer, or smaller");
  }
  across = std::clamp(static_cast<int>(std::sqrt(2.0 * count * cellRows / cellColumns)), 1, count);
  rows = (count + across - 1) / across * cellRows - 1;
  columns = across * cellColumns - 1;
}

Image renderContactSheet(const Game& game, const Art& art, std::span<const Level> levels, bool withRoutes,
                         int scale) {
  const SheetLayout layout(levels, scale);
  Image sheet = Image::filled(layout.columns * kTileSize, layout.rows * kTileSize, 0);
  Judge judge(game);
  for (int i = 0; i < std::ssize(levels); ++i) {
    const Overlay overlay = withRoutes ? routeOverlay(judge, levels[i]) : Overlay{};
    sheet.draw(render(game, art, levels[i], overlay), layout.corner(i).column * kTileSize,
               layout.corner(i).row * kTileSize);
  }
  if (scale > 1) return sheet.enlarged(scale);
  return sheet;
}

}  // namespace tw
