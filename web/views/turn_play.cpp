#include "web/views/gamepad.hpp"
#include "web/views/parts.hpp"
#include "web/views/scene.hpp"
#include "web/views/screens.hpp"
#include "web/widgets/input.hpp"

namespace tw {
namespace {

void buttons(App& app, ui::Row& row, const TurnPlay& play) {
  MatchSetup& setup = app.state.match;
  if (!play.watching()) {
    const ui::Look look = ui::enabledIf(!setup.moves.empty());
    if (row.button("Undo", look) || ui::shortcut(ImGuiKey_U, true) || ui::shortcut(ImGuiKey_Backspace, true))
      undoMove(app);
    if (row.button("Restart", look) || ui::shortcut(ImGuiKey_R)) setup.moves.clear();
    if (row.button("Show me")) setup = {.racers = {text(kSolution)}, .moves = setup.moves};
    return;
  }
  if (row.button("My turn", ui::Look::kChosen)) setup = {.playing = true, .moves = setup.moves};
  const bool ended = play.position() == play.length();
  if (play.length() == 0 || !row.button(ended            ? "Replay"
                                        : setup.pausedAt ? "Go on"
                                                         : "Pause",
                                        ui::Look::kPlain, "Pause"))
    return;
  setup.pausedAt = setup.pausedAt ? std::nullopt : std::optional(play.position());
  if (ended) app.visit.turns.reset();
}

void scene(const TurnScreen& screen, ImVec2 room) {
  const TurnPlay& play = *screen.play;
  const State& state = play.shown();
  std::vector<Thing> things;
  for (const auto& [at, symbol] : play.engine().things(state))
    things.push_back({symbol, at.column * kUnitsPerTile, at.row * kUnitsPerTile});
  const Player player{.x = state.player.column * kUnitsPerTile + kUnitsPerTile / 2,
                      .y = (state.player.row + 1) * kUnitsPerTile - kHalfHeight,
                      .facingLeft = play.facingLeft(),
                      .fate = state.dead ? Fate::kKilled : Fate::kPlaying};
  drawScene(*screen.entry, play.engine().level(), things, std::array{Figure{player, player}}, 1, room);
}

}  // namespace

void show(App& app, const TurnScreen& screen) {
  MatchSetup& setup = app.state.match;
  ui::Row row;
  if (row.button("Stop") || ui::shortcut(ImGuiKey_Escape)) return startMatch(app, {});
  if (!screen.play) return showWait({.error = "This level has no start to play from."});
  TurnPlay& play = *screen.play;
  const std::string headline = play.headline();
  buttons(app, row, play);
  row.place(260);
  ImGui::AlignTextToFramePadding();
  ui::part("result", [&] { ui::say(headline, ui::Font::kStrong); });
  announce(text(headline, " The player is at ", describe(play.shown().player), '.'));
  const float below = play.watching() ? ImGui::GetFrameHeightWithSpacing() : gamepadHeight();
  scene(screen, {ImGui::GetContentRegionAvail().x, ImGui::GetWindowHeight() - ImGui::GetCursorPosY() -
                                                       ImGui::GetStyle().WindowPadding.y - below});
  if (!play.watching()) {
    for (const char letter : turnPad(screen.directions)) play.press(setup, letter);
  } else if (auto move = static_cast<float>(play.position());
             play.length() > 0 && ui::slider("Move", move, 0, static_cast<float>(play.length()), 0)) {
    setup.pausedAt = static_cast<int>(std::lround(move));
  }
  // One frame more, to show where it ended.
  const int before = play.position();
  ui::animating() |= play.advance(setup, ImGui::GetIO().DeltaTime) || play.position() != before;
}

}  // namespace tw
