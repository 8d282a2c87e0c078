#include "web/views/scene.hpp"

#include <imgui_internal.h>

#include <algorithm>

#include "web/widgets/controls.hpp"
#include "web/widgets/pictures.hpp"

namespace tw {
namespace {

void drawFigure(const Image& sprite, const Player& player, bool gravity, ImVec2 centre, float tile) {
  const bool airborne = gravity && player.coyoteTicks == 0 && player.ticks > 0;
  const bool stepping = !airborne && (player.speedX != 0 || player.speedY != 0) && player.ticks / 5 % 2 == 0;
  const ImVec2 extent = ImVec2(static_cast<float>(sprite.width), static_cast<float>(sprite.height)) *
                        (tile / kTileSize) * (airborne ? ImVec2(0.92F, 1.08F) : ImVec2(1, 1));
  const ImVec2 feet = centre + ImVec2(0, tile * (1.F * kHalfHeight / kUnitsPerTile - (stepping ? 0.06F : 0)));
  const float left = player.facingLeft ? 1 : 0;
  const float over = player.fate == Fate::kKilled ? 1 : 0;
  ImGui::GetWindowDrawList()->AddImage(pictures().textureOf(sprite), feet - ImVec2(extent.x / 2, extent.y),
                                       feet + ImVec2(extent.x / 2, 0), {left, over}, {1 - left, 1 - over});
}

void drawThing(const Layer& look, const Thing& thing, ImVec2 origin, float tile) {
  const auto point = [](int x, int y) { return ImVec2(static_cast<float>(x), static_cast<float>(y)); };
  const Image& sprite = look.variants.front();
  const ImVec2 corner =
      origin + point(thing.x, thing.y) * (tile / kUnitsPerTile) + point(look.x, look.y) * (tile / kTileSize);
  const ImVec2 end = corner + point(sprite.width, sprite.height) * (tile / kTileSize);
  const float left = thing.mirrored ? 1 : 0;
  if (ImGui::IsRectVisible(corner, end))
    ImGui::GetWindowDrawList()->AddImage(pictures().textureOf(sprite), corner, end, {left, 0}, {1 - left, 1});
}

void drawTag(const Figure& figure, ImVec2 centre) {
  const ImVec2 half = ui::measure(figure.tag, ui::Font::kSmall) / 2;
  ImGui::GetWindowDrawList()->AddRectFilled(centre - half - ImVec2(5, 1), centre + half + ImVec2(5, 1),
                                            figure.colour, 8);
  ui::write(ImFloor(centre - half), figure.tag, ui::Font::kSmall, ui::kPage);
}

}  // namespace

void drawScene(const GameEntry& entry, const Level& level, std::span<const Thing> things,
               std::span<const Figure> figures, float fraction, ImVec2 room) {
  const Game& game = *entry.game;
  const ImVec2 tiles(static_cast<float>(level.columns), static_cast<float>(level.rows));
  room = ImMax(room, {64, 64});
  const auto rowsInView = static_cast<float>(std::min(level.rows, entry.art->rowsInView));
  const float tile = std::max(12.F, std::min({room.y / rowsInView, room.x / std::min(tiles.x, 14.F), 80.F}));
  const ImVec2 size = ImMin(room, tiles * tile);
  const auto centreOf = [&](const Figure& figure) {
    const auto point = [](const Player& player) {
      return ImVec2(static_cast<float>(player.x), static_cast<float>(player.y));
    };
    const bool wrapped = std::abs(figure.now.x - figure.before.x) > kUnitsPerTile;
    return ImLerp(point(figure.before), point(figure.now), wrapped ? 1 : fraction) * (tile / kUnitsPerTile);
  };
  // Up and down, the view stays on the level's surface for as long as the figure is well inside it.
  const Range surface = framing(*entry.art, level);
  ImVec2 focus = centreOf(figures.back());
  focus.y = std::clamp(static_cast<float>(surface.first + surface.last + 1) * tile / 2,
                       focus.y - size.y * 0.35F, focus.y + size.y * 0.35F);
  const ImVec2 corner = ImGui::GetCursorScreenPos() + ImVec2((room.x - size.x) / 2, 0);
  const ImVec2 origin = corner - ImClamp(focus - size / 2, {0, 0}, tiles * tile - size);
  ImGui::PushClipRect(corner, corner + size, true);
  pictures().draw({.game = *entry.game, .art = *entry.art, .level = level, .terrainOnly = true}, origin,
                  tile);
  for (const Thing& thing : things) drawThing(figureOf(game, *entry.art, thing.symbol), thing, origin, tile);
  for (const Figure& figure : figures) {
    const ImVec2 centre = origin + centreOf(figure);
    if (const Position at = figure.now.tile();
        level.contains(at) && game.among(game.is.diggable, level[at])) {
      const ImVec2 hole = origin + ImVec2(static_cast<float>(at.column), static_cast<float>(at.row)) * tile;
      ImGui::GetWindowDrawList()->AddRectFilled(hole, hole + ImVec2(tile, tile), entry.art->top);
    }
    drawFigure(figureOf(game, *entry.art, game.start.symbol).variants.front(), figure.now, game.hasGravity(),
               centre, tile);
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
