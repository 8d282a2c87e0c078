#include "web/views/scene.hpp"

#include <imgui_internal.h>

#include <algorithm>

#include "web/widgets/controls.hpp"
#include "web/widgets/pictures.hpp"

namespace tw {
namespace {

void drawFigure(const Image& sprite, const Player& player, bool gravity, ImVec2 centre, float tile) {
  const bool airborne = gravity && player.footing == 0 && player.ticks > 0;
  const bool stepping = !airborne && (player.speedX != 0 || player.speedY != 0) && player.ticks / 5 % 2 == 0;
  const ImVec2 extent = ImVec2(static_cast<float>(sprite.width), static_cast<float>(sprite.height)) *
                        (tile / kTileSize) * (airborne ? ImVec2(0.92F, 1.08F) : ImVec2(1, 1));
  const ImVec2 feet =
      centre + ImVec2(0, tile * (1.F * Player::kHalfHeight / kUnitsPerTile - (stepping ? 0.06F : 0)));
  const float left = player.facingLeft ? 1 : 0;
  ImGui::GetWindowDrawList()->AddImage(pictures().textureOf(sprite), feet - ImVec2(extent.x / 2, extent.y),
                                       feet + ImVec2(extent.x / 2, 0), {left, 0}, {1 - left, 1});
}

void drawTag(const Figure& figure, ImVec2 centre) {
  const ImVec2 half = ui::measure(figure.tag, ui::Font::kSmall) / 2;
  ImGui::GetWindowDrawList()->AddRectFilled(centre - half - ImVec2(5, 1), centre + half + ImVec2(5, 1),
                                            figure.colour, 8);
  ui::write(ImFloor(centre - half), figure.tag, ui::Font::kSmall, ui::kPage);
}

}  // namespace

void drawScene(const GameEntry& entry, const Simulation& simulation, std::span<const Figure> figures,
               float fraction, ImVec2 room) {
  const Level& level = simulation.level();
  const ImVec2 tiles(static_cast<float>(level.columns), static_cast<float>(level.rows));
  room = ImMax(room, {64, 64});
  const auto rowsInView = static_cast<float>(std::min(level.rows, entry.game->rowsInView));
  const float tile = std::max(12.F, std::min({room.y / rowsInView, room.x / std::min(tiles.x, 14.F), 48.F}));
  const ImVec2 size = ImMin(room, tiles * tile);
  const auto centreOf = [&](const Figure& figure) {
    const auto point = [](const Player& player) {
      return ImVec2(static_cast<float>(player.x), static_cast<float>(player.y));
    };
    return ImLerp(point(figure.before), point(figure.now), fraction) * (tile / kUnitsPerTile);
  };
  // Up and down, the view stays on the level's surface for as long as the figure is well inside it.
  const Range surface = framing(*entry.game, level);
  ImVec2 focus = centreOf(figures.back());
  focus.y = std::clamp(static_cast<float>(surface.first + surface.last + 1) * tile / 2,
                       focus.y - size.y * 0.35F, focus.y + size.y * 0.35F);
  const ImVec2 corner = ImGui::GetCursorScreenPos() + ImVec2((room.x - size.x) / 2, 0);
  const ImVec2 origin = corner - ImClamp(focus - size / 2, {0, 0}, tiles * tile - size);
  ImGui::PushClipRect(corner, corner + size, true);
  pictures().draw({.game = *entry.game, .art = *entry.art, .level = level, .hideStart = true}, origin, tile);
  for (const Figure& figure : figures) {
    const ImVec2 centre = origin + centreOf(figure);
    drawFigure(playerSprite(*entry.game, *entry.art), figure.now, simulation.hasGravity(), centre, tile);
    // Each at a height of its own, since racers are often in the same place.
    if (!figure.tag.empty())
      drawTag(figure,
              centre - ImVec2(0, tile * 0.7F + 10 + 18 * static_cast<float>(&figure - figures.data())));
  }
  ImGui::PopClipRect();
  ImGui::SetCursorScreenPos(corner);
  ui::hotspot("Scene", size);  // where the keyboard's focus can rest and press nothing
}

}  // namespace tw
