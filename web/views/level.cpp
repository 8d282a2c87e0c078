#include <algorithm>

#include "web/views/level_canvas.hpp"
#include "web/views/parts.hpp"
#include "web/views/screens.hpp"
#include "web/widgets/input.hpp"
#include "web/widgets/marks.hpp"
#include "web/widgets/pictures.hpp"

namespace tw {
namespace {

constexpr int kLatentsShown = 3;

void pick(App& app, Brush brush) { app.visit.brush = app.visit.brush == brush ? Brush{} : brush; }

void latentControls(App& app, const LevelScreen& screen) {
  const Editing& editing = app.state.editing;
  const int number = editing.number.value_or(0);
  const int other = editing.latent.walkTo.value_or(number + 1);
  float walk = editing.latent.walk;
  ui::section(text("Walk from sample ", number, " to sample"));
  if (const auto typed = numberControl(app, "Other sample", other, 0, 1000000, 90))
    walkLatent(app, static_cast<int>(*typed), walk);
  ui::part("latent", [&] {
    if (ui::slider("Walk", walk, 0, 1, 2)) walkLatent(app, other, walk);
    ui::section("The numbers that this level grew from");
    for (int i = 0; i < (app.visit.allLatents ? kLatentSize : kLatentsShown); ++i) {
      if (float value = screen.latent[i]; ui::slider(text('z', i + 1), value, -3, 3, 2))
        moveLatent(app, screen.latent, i, value);
    }
  });
  ui::Row().toggle(text("All ", kLatentSize), app.visit.allLatents);
}

void palette(App& app, const GameEntry& entry) {
  constexpr float kSwatch = 40;
  const Game& game = *entry.game;
  ui::Row row;
  for (const Tile& tile : game.tiles) {
    row.place(kSwatch);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    if (ui::hotspot("Paint " + tile.name, {kSwatch, kSwatch}, text("Paint ", tile.symbol)))
      pick(app, {tile.symbol});
    // Drawn as the middle of a little level, so that it looks as it will among others.
    Level around = Level::filled(5, 1, game.empty());
    around[{2, 0}] = tile.symbol;
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(corner, corner + ImVec2(kSwatch, kSwatch),
                         app.visit.brush.symbol == tile.symbol ? ui::kAccent : ui::kControl, 6);
    canvas.PushClipRect(corner + ImVec2(4, 4), corner + ImVec2(36, 36), true);
    pictures().draw({game, *entry.art, around}, corner + ImVec2(4, 4 - 64), 32);
    canvas.PopClipRect();
  }
}

void redrawControls(App& app, const LevelScreen& screen) {
  ui::section("Mark a part, and the model redraws it");
  const char mark = screen.entry->game->undecided;
  ui::Row marks;
  for (const auto& [name, brush] : {std::pair{"Mark columns", Brush{mark, true}}, {"Mark tiles", {mark}}}) {
    if (marks.button(name, ui::chosenIf(app.visit.brush == brush))) pick(app, brush);
  }
  if (!app.state.editing.keep) return;
  ui::Row row;
  if (row.button("Redraw", ui::Look::kChosen)) app.editor.startRedraw(app);
  if (row.button("See many")) showVariations(app, *screen.entry);
  if (row.button("Clear")) app.editor.clearMarks(app);
  featuresControl(*screen.entry->game, app.state.editing.wanted, screen.counts);
  temperatureControl(app.state.request);
}

/// The title has one width whatever it says, so that painting never moves the level under the brush.
void verdict(ui::Row& row, const LevelReport& report) {
  const ImVec2 size(166, ImGui::GetFrameHeight());
  row.place(size.x);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ui::drawVerdict(corner + ImVec2(10, size.y / 2), report.assessment.verdict.playable());
  ui::write(corner + ImVec2(26, std::floor((size.y - 25) / 2)), report.title, ui::Font::kTitle);
  ImGui::Dummy(size);
  ui::notePart("verdict", corner, size);
}

void actions(App& app, const LevelScreen& screen) {
  const GameEntry& entry = *screen.entry;
  const Game& game = *entry.game;
  const LevelReport& report = *screen.report;
  Editor& editor = app.editor;
  ui::Row row;
  verdict(row, report);
  if (row.button("Play", ui::Look::kChosen)) startMatch(app, {.playing = true});
  if (!entry.agents.empty() && row.button("Race agents")) startMatch(app, {.racers = usualRacers(entry)});
  const auto& pairs = report.pairs;
  if (row.button("Repair", ui::enabledIf(pairs && !report.assessment.usable())) && pairs)
    app.attempt([&] { editor.repair(app, game, *pairs); });
  if (redrawingModel(app.state, entry) != nullptr && row.button("Continue"))
    app.attempt([&] { editor.startContinuing(app, game); });
  if (row.button("Undo", ui::enabledIf(editor.canUndo()))) editor.undo(app);
  if (row.button("Redo", ui::enabledIf(editor.canRedo()))) editor.redo(app);
  if (row.button("Star", ui::chosenIf(isStarred(app, game, report.level))))
    toggleStar(app, game, report.level);
  if (const auto how = exportMenu(row))
    app.attempt([&] { exportLevels(app, entry, std::array{Sample{report.level}}, *how); });
  row.toggle("Path", app.state.paths);
  if (!screen.activity.empty() &&
      (row.button(screen.activity + "  ×", ui::Look::kChosen, "Put the brush down") ||
       ui::shortcut(ImGuiKey_Escape)))
    app.visit.brush = {};
}

void nearest(const LevelScreen& screen) {
  const LevelReport& report = *screen.report;
  if (report.nearest == nullptr) return;
  const Level& level = report.level;
  const Game& game = *screen.entry->game;
  const std::vector<Position> different = differences(level, *report.nearest);
  ui::section(different.empty() ? "This is a training level."
                                : text("The nearest training level differs in ",
                                       counted(std::ssize(different), "tile"), ", outlined"));
  if (different.empty()) return;
  const float tile = std::min(12.F, ImGui::GetContentRegionAvail().x / static_cast<float>(level.columns));
  pictures().draw({game, *screen.entry->art, *report.nearest, false, different, false, true},
                  ImGui::GetCursorScreenPos(), tile);
  ImGui::Dummy(ImVec2(static_cast<float>(level.columns),
                      static_cast<float>(std::min(level.rows, screen.entry->art->rowsInView))) *
               tile);
  ui::notePart("nearest", ImGui::GetItemRectMin(), ImGui::GetItemRectSize());
}

}  // namespace

void showControls(App& app, const LevelScreen& screen) {
  if (!screen.latent.empty()) latentControls(app, screen);
  ui::section("Pick a tile to paint with");
  ui::part("palette", [&] { palette(app, *screen.entry); });
  if (ui::touching()) ui::hint("Tap to paint, or hold and then drag. A swipe scrolls.");
  ui::slider("Zoom", app.state.editing.zoom, 1, 4, 1);
  if (redrawingModel(app.state, *screen.entry) != nullptr) redrawControls(app, screen);
}

void show(App& app, const LevelScreen& screen) {
  announce(text(screen.report->title, ". ", screen.words));
  actions(app, screen);
  const float height = ImGui::GetWindowHeight();
  showCanvas(app, screen,
             std::floor(std::max(120.F, std::min(height * 0.7F, height - ImGui::GetCursorPosY() - 54))));
  if (screen.wait) {
    showWait(*screen.wait);
    if (app.visit.redraw && ui::Row().button("Cancel")) app.visit.redraw.reset();
  }
  ui::part("explanation", [&] { ui::say(screen.words); });
  ui::hint(screen.facts);
  if (ui::narrow() && !app.state.controls)
    ui::hint("Tiles to paint with, zoom and redrawing are under Controls.");
  nearest(screen);
  showRules(*screen.entry->game);
}

}  // namespace tw
