#include "web/views/level_canvas.hpp"

#include <imgui_internal.h>

#include <algorithm>

#include "web/widgets/controls.hpp"

namespace tw {
namespace {

constexpr float kSmallestTile = 9;

ImVec2 point(Position at) { return {static_cast<float>(at.column), static_cast<float>(at.row)}; }

}  // namespace

void LevelCanvas::stroke(Editor& editor, const Picture& picture, Brush brush, Position from, Position to) {
  // A quick drag skips tiles between frames.
  const int steps = std::max({1, std::abs(to.row - from.row), std::abs(to.column - from.column)});
  for (int i = 1; i <= steps; ++i) {
    const Position at{from.row + (to.row - from.row) * i / steps,
                      from.column + (to.column - from.column) * i / steps};
    const Range rows = brush.wholeColumn ? Range{0, picture.level.rows - 1} : Range{at.row, at.row};
    for (int row = rows.first; row <= rows.last; ++row)
      editor.paint(picture.game, {row, at.column}, brush.symbol);
  }
}

bool LevelCanvas::moveCursor(const Level& level) {
  const Position before = cursor_;
  for (const auto& [key, step] : {std::pair{ImGuiKey_LeftArrow, Position{0, -1}},
                                  {ImGuiKey_RightArrow, {0, 1}},
                                  {ImGuiKey_UpArrow, {-1, 0}},
                                  {ImGuiKey_DownArrow, {1, 0}}}) {
    ImGui::SetKeyOwner(key, ImGui::GetItemID());
    if (ImGui::IsKeyPressed(key)) cursor_ = cursor_ + step;
  }
  cursor_ = {std::clamp(cursor_.row, 0, level.rows - 1), std::clamp(cursor_.column, 0, level.columns - 1)};
  return cursor_ != before;
}

void LevelCanvas::draw(App& app, Editor& editor, const Picture& picture, Brush brush) {
  const Level& level = picture.level;
  const ImVec2 tiles = point({level.rows, level.columns});
  const ImVec2 room(ImGui::GetContentRegionAvail().x, std::max(160.F, ImGui::GetWindowHeight() * 0.66F));
  const float width =
      room.x - (level.rows > picture.game.rowsInView ? ImGui::GetStyle().ScrollbarSize + 1 : 0);
  const float fitted = std::min(room.y / static_cast<float>(std::min(level.rows, picture.game.rowsInView)),
                                std::max(width / tiles.x, level.columns > 96 ? 16 : kSmallestTile));
  const float tile = fitted * std::clamp(app.state.editing.zoom, 1.F, 4.F);
  const float bar = tiles.x * tile > room.x + 1 ? ImGui::GetStyle().ScrollbarSize : 0;

  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ui::scrolling("canvas", {room.x, std::min(room.y, tiles.y * tile) + bar + 1}, 0, [&] {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    if (framesToFrame_ > 0 && level.rows > picture.game.rowsInView) {
      --framesToFrame_;
      const Range rows = framing(picture.game, level);
      cursor_.row = (rows.first + rows.last) / 2;
      ImGui::SetScrollY(static_cast<float>(cursor_.row) * tile - room.y / 2);
    }
    const auto cornerOf = [&](Position at) { return corner + point(at) * tile; };
    const bool pressed = ui::hotspot("Level canvas", ImFloor(tiles * tile));
    const ImVec2 mouse = (ImGui::GetMousePos() - corner) / tile;
    const bool byKeyboard = ImGui::IsItemFocused() && ImGui::GetIO().NavVisible;
    const bool pointing =
        !byKeyboard && ImGui::IsMousePosValid() && (ImGui::IsItemHovered() || ImGui::IsItemActive());
    const Position before = cursor_;
    if (pointing) cursor_ = {static_cast<int>(std::floor(mouse.y)), static_cast<int>(std::floor(mouse.x))};
    if (byKeyboard && moveCursor(level)) {
      ImGui::ScrollToRect(ImGui::GetCurrentWindow(), {cornerOf(cursor_), cornerOf(cursor_ + Position{1, 1})});
    }
    if (brush.symbol != 0 && ((pointing && ImGui::IsItemActive()) || (byKeyboard && pressed))) {
      ui::claimDrag();
      stroke(editor, picture, brush, ImGui::IsItemActivated() ? cursor_ : before, cursor_);
    } else {
      editor.endStroke(picture.game);
    }

    app.pictures.draw(picture, corner, tile);
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const auto& keep = app.state.request.keep;
    for (const Position at : keep ? keep->find(kUndecided) : std::vector<Position>()) {
      const ImVec2 far = cornerOf(at + Position{1, 1});
      if (!ImGui::IsRectVisible(cornerOf(at), far)) continue;
      canvas.AddRectFilled(cornerOf(at), far, ui::faded(ui::kPage, 70));
      canvas.AddRect(cornerOf(at), far, ui::faded(ui::kInk, 70));
    }
    if ((byKeyboard || (pointing && brush.symbol != 0)) && level.contains(cursor_)) {
      canvas.AddRect(cornerOf(cursor_), cornerOf(cursor_ + Position{1, 1}), ui::kAccent, 0, 0, 2);
    }
    if (byKeyboard) {
      const std::string& name = picture.game.tiles[picture.game.indexOf(level[cursor_])].name;
      app.announcement =
          text("Row ", cursor_.row, ", column ", cursor_.column, ": ", name, ". ", app.announcement);
    }
  });
  ImGui::PopStyleVar();
}

}  // namespace tw
