#include "web/app/navigation.hpp"
#include "web/views/parts.hpp"
#include "web/views/screens.hpp"
#include "web/widgets/pictures.hpp"

namespace tw {
namespace {

constexpr float kGap = 4;
constexpr float kLabelHeight = 20;

std::string labelOf(const Game& game, const MapScreen::Axis& axis, int cell) {
  const auto [measure, least, most] = axis.rangeOf(game, cell);
  const int decimals = game.measures[measure].isWhole() ? 0 : 2;
  return least == most ? fixed(least, decimals) : text(fixed(least, decimals), "–", fixed(most, decimals));
}

void drawCell(App& app, const MapScreen& screen, int column, int row, ImVec2 corner, ImVec2 size) {
  const Game& game = *screen.entry->game;
  const Judged* level = screen.cells[row * screen.across.cells + column];
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(corner, corner + size, ui::kPanel, 3);
  if (level == nullptr) {
    if (!screen.complete) return;
    canvas.AddLine(corner, corner + size, ui::kControlHovered);
    canvas.AddLine(corner + ImVec2(0, size.y), corner + ImVec2(size.x, 0), ui::kControlHovered);
    return;
  }
  ImGui::SetCursorScreenPos(corner);
  const std::string name =
      text(game.measures[screen.across.measure].label(), ' ', labelOf(game, screen.across, column), ", ",
           game.measures[screen.up.measure].label(), ' ', labelOf(game, screen.up, row));
  if (ui::hotspot(name, size)) openLevel(app, *screen.entry, {level->sample.level});
  const Level& tiles = level->sample.level;
  const float tile =
      std::min(size.x / static_cast<float>(tiles.columns),
               size.y / static_cast<float>(std::min(tiles.rows, screen.entry->art->rowsInView)));
  pictures().draw(
      {.game = game, .art = *screen.entry->art, .level = tiles, .route = app.state.paths, .framed = true},
      corner, tile);
  if (ImGui::IsItemHovered()) canvas.AddRect(corner, corner + size, ui::kAccent, 2, 0, 2);
}

void drawGrid(App& app, const MapScreen& screen) {
  const Game& game = *screen.entry->game;
  float margin = 0;
  for (int row = 0; row < screen.up.cells; ++row)
    margin = std::max(margin, ui::measure(labelOf(game, screen.up, row), ui::Font::kSmall).x + 2 * kGap);
  ui::say(game.measures[screen.up.measure].label() + ", upwards", ui::Font::kSmall);
  const ImVec2 origin = ImGui::GetCursorScreenPos() + ImVec2(margin, 0);
  const ImVec2 cells(static_cast<float>(screen.across.cells), static_cast<float>(screen.up.cells));
  const float shape = static_cast<float>(std::min(game.rows, screen.entry->art->rowsInView)) /
                      static_cast<float>(game.columns);
  // As large as fits the width and, unless that would be tiny, the height.
  const float height = ImGui::GetWindowHeight() - ImGui::GetCursorPosY() - 4 * kLabelHeight;
  const float width = std::floor(std::min((ImGui::GetContentRegionAvail().x - margin) / cells.x,
                                          std::max(72.F, height / cells.y / shape)) -
                                 kGap);
  const ImVec2 size(width, std::floor(width * shape));
  const ImVec2 pitch(size.x + kGap, std::max(size.y, kLabelHeight) + kGap);
  for (int row = screen.up.cells - 1; row >= 0; --row) {
    const float top = origin.y + (cells.y - 1 - static_cast<float>(row)) * pitch.y;
    ui::write({origin.x - margin, std::floor(top + size.y / 2 - 8)}, labelOf(game, screen.up, row),
              ui::Font::kSmall, ui::kFaintInk);
    for (int column = 0; column < screen.across.cells; ++column)
      drawCell(app, screen, column, row, {origin.x + static_cast<float>(column) * pitch.x, top}, size);
  }
  for (int column = 0; column < screen.across.cells; ++column) {
    std::string label = labelOf(game, screen.across, column);
    if (ui::measure(label, ui::Font::kSmall).x > size.x)
      label.resize(std::min(label.size(), label.find("–")));
    ui::write(origin + ImVec2(static_cast<float>(column), cells.y) * pitch, label, ui::Font::kSmall,
              ui::kFaintInk);
  }
  ImGui::SetCursorScreenPos(origin + ImVec2(0, cells.y * pitch.y + kLabelHeight));
  ui::say(game.measures[screen.across.measure].label() + ", across", ui::Font::kSmall);
}

}  // namespace

void showControls(App& app, const MapScreen& screen) {
  gameControl(app, *screen.entry);
  sourceControl(app, *screen.entry);
  ui::section("Across and up");
  measureControl(*screen.entry->game, "Across", app.state.across);
  measureControl(*screen.entry->game, "Up", app.state.up);
  if (screen.entry->findModel(app.state.source) != nullptr) seedControl(app);
  ui::Row().toggle("Paths", app.state.paths);
}

void show(App& app, const MapScreen& screen) {
  announce(text("Map of ", screen.entry->game->title, " levels"));
  ui::hint("Each cell has a level with those two values. Pick one to play or edit it.");
  if (!screen.cache) return showWait(screen.wait);
  ui::part("map", [&] { drawGrid(app, screen); });
  if (!screen.complete) return showWait(screen.wait);
  const auto missed = std::ranges::count(screen.cells, nullptr);
  ui::say(missed == 0 ? "Every cell was reached."
                      : text("None of ", counted(screen.tried, "level"), " reached the ",
                             counted(missed, "crossed-out cell"), '.'));
}

}  // namespace tw
