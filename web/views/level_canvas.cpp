#include "web/views/level_canvas.hpp"

#include <imgui_internal.h>

#include <algorithm>

#include "web/views/parts.hpp"
#include "web/widgets/input.hpp"
#include "web/widgets/pictures.hpp"
#include "web/widgets/scrolling.hpp"

namespace tw {
namespace {

constexpr float kSmallestTile = 9;

ImVec2 point(Position at) { return {static_cast<float>(at.column), static_cast<float>(at.row)}; }

Position movedByKeys(Position cursor, const Level& level) {
  for (const auto& [key, step] : {std::pair{ImGuiKey_LeftArrow, Position{0, -1}},
                                  {ImGuiKey_RightArrow, {0, 1}},
                                  {ImGuiKey_UpArrow, {-1, 0}},
                                  {ImGuiKey_DownArrow, {1, 0}}}) {
    if (ui::takeArrow(key)) cursor = cursor + step;
  }
  return {std::clamp(cursor.row, 0, level.rows - 1), std::clamp(cursor.column, 0, level.columns - 1)};
}

void drawMarks(const Game& game, const Level& keep, ImVec2 corner, float tile) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  for (const Position at : keep.find(game.undecided)) {
    const ImVec2 near = corner + point(at) * tile;
    const ImVec2 far = near + ImVec2(tile, tile);
    if (!ImGui::IsRectVisible(near, far)) continue;
    canvas.AddRectFilled(near, far, ui::faded(ui::kPage, 70));
    canvas.AddRect(near, far, ui::faded(ui::kInk, 70));
  }
}

void inside(App& app, const LevelScreen& screen, float tile) {
  const Game& game = *screen.entry->game;
  const Level& level = screen.report->level;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const Range surface = framing(*screen.entry->art, level);
  const Position before = app.visit.cursor.value_or(
      Position{level.rows > screen.entry->art->rowsInView ? (surface.first + surface.last) / 2 : 0, 0});
  if (ui::changedInRegion("visit", app.visit.number)) {
    ImGui::SetScrollX(0);
    ImGui::SetScrollY(static_cast<float>(before.row) * tile - ImGui::GetWindowHeight() / 2);
  }
  const bool pressed = ui::hotspot("Level canvas", ImFloor(point({level.rows, level.columns}) * tile));
  const bool byKeyboard = ImGui::IsItemFocused() && ImGui::GetIO().NavVisible;
  const bool pointing =
      !byKeyboard && ImGui::IsMousePosValid() && (ImGui::IsItemHovered() || ImGui::IsItemActive() || pressed);
  const ImVec2 mouse = ImFloor((ImGui::GetMousePos() - corner) / tile);
  const Position cursor = byKeyboard ? movedByKeys(before, level)
                          : pointing ? Position{static_cast<int>(mouse.y), static_cast<int>(mouse.x)}
                                     : before;
  app.visit.cursor = cursor;
  const ImRect square(corner + point(cursor) * tile, corner + point(cursor + Position{1, 1}) * tile);
  if (byKeyboard && cursor != before) ImGui::ScrollToRect(ImGui::GetCurrentWindow(), square);

  const bool armed = app.visit.brush.symbol != 0;
  if (armed && pointing && ui::dragging(ui::Drag::kAfterHolding)) {
    app.editor.paint(app, game, ImGui::IsItemActivated() ? cursor : before, cursor);
  } else {
    if (armed && pressed && (byKeyboard || ui::touching())) app.editor.paint(app, game, cursor, cursor);
    app.editor.endStroke(app);
  }

  pictures().draw({game, *screen.entry->art, level, app.state.paths, screen.outlined}, corner, tile);
  if (app.state.editing.keep) drawMarks(game, *app.state.editing.keep, corner, tile);
  if ((byKeyboard || (pointing && armed && !ui::touching())) && level.contains(cursor))
    ImGui::GetWindowDrawList()->AddRect(square.Min, square.Max, ui::kAccent, 0, 0, 2);
  if (byKeyboard) {
    announce(text("Row ", cursor.row, ", column ", cursor.column, ": ", game.tile(level[cursor]).name, ". ",
                  ui::record().announcement));
  }
}

}  // namespace

void showCanvas(App& app, const LevelScreen& screen, float height) {
  const Level& level = screen.report->level;
  const int rowsInView = std::min(level.rows, screen.entry->art->rowsInView);
  const ImVec2 tiles = point({level.rows, level.columns});
  const float bar = ImGui::GetStyle().ScrollbarSize;
  const ImVec2 room(ImGui::GetContentRegionAvail().x, height);
  // Sizes and bars are worked out here, and never from the last frame's, which would let them shake.
  const float fitted = std::min(room.y / static_cast<float>(rowsInView),
                                std::max((room.x - (rowsInView < level.rows ? bar : 0)) / tiles.x,
                                         level.columns > 96 ? 16 : kSmallestTile));
  const float tile = fitted * std::clamp(app.state.editing.zoom, 1.F, 4.F);
  const ImVec2 whole = ImFloor(tiles * tile);
  const bool tall = whole.y > room.y;
  const bool wide = whole.x > room.x - (tall ? bar : 0);
  const ImVec2 size(std::min(room.x, whole.x + (tall ? bar : 0)),
                    std::min(room.y, whole.y) + (wide ? bar : 0));
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::SetNextWindowContentSize(whole);
  const ImGuiWindowFlags bars = ImGuiWindowFlags_NoScrollbar |
                                (tall ? ImGuiWindowFlags_AlwaysVerticalScrollbar : 0) |
                                (wide ? ImGuiWindowFlags_AlwaysHorizontalScrollbar : 0);
  if (ImGui::BeginChild("canvas", ImMax(size, {4, 4}), 0, ImGuiWindowFlags_NavFlattened | bars))
    inside(app, screen, tile);
  ImGui::EndChild();
  ui::notePart("level", corner, size);
}

}  // namespace tw
