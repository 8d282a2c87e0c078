#include "shared/base/random.hpp"
#include "web/app/navigation.hpp"
#include "web/views/gamepad.hpp"
#include "web/views/parts.hpp"
#include "web/views/scene.hpp"
#include "web/views/screens.hpp"
#include "web/widgets/input.hpp"

namespace tw {

void show(App& app, const EndlessScreen& screen, const Window& window) {
  AppState& state = app.state;
  MatchSetup& setup = state.match;
  ui::Row row;
  if (row.button("Stop") || ui::shortcut(ImGuiKey_Escape)) return showPage(app, Page::kGallery);
  if (!screen.endless)
    return showWait(
        {.error =
             "Endless play needs a side-scroller with a planner that can be asked for difficulty or jumps."});
  Endless& endless = *screen.endless;
  const bool playing = setup.playing;
  const Simulation* simulation = endless.simulation();
  const std::optional<Wait>& wait = endless.wait();
  if (simulation == nullptr || (wait && !endless.running()))
    return showWait(wait.value_or(Wait{"Making the course"}));

  // A player's fingers are still on the keys for a moment after a fall.
  if (!playing) fromKeys();
  if (row.button(playing ? "Restart" : "Play again", ui::chosenIf(!playing), "Restart") ||
      ui::shortcut(ImGuiKey_R)) {
    setup.playing = true;
    endless.restart();
    simulation = endless.simulation();
  }
  if (row.button("Another course")) {
    state.request.seed = Random(app.host.now(), state.request.seed).below(1000000);
    setup = {.playing = true};
  }
  const std::string headline = wait && !wait->error.empty() ? wait->error : endless.headline(setup);
  row.place(300);
  ImGui::AlignTextToFramePadding();
  ui::part("result", [&] { ui::say(headline, ui::Font::kStrong); });
  announce(playing ? "Playing. Arrow keys move, Space jumps, Escape stops." : headline);

  const float height = ImGui::GetWindowHeight() - ImGui::GetCursorPosY() - ImGui::GetStyle().WindowPadding.y;
  drawScene(*screen.entry, simulation->level(), simulation->things(endless.player()),
            std::array{Figure{endless.before(), endless.player()}}, endless.fraction(),
            {ImGui::GetContentRegionAvail().x, std::max(height - gamepadHeight(), height * 0.38F)});
  if (playing && setup.playing)
    endless.advance(setup, ImGui::GetIO().DeltaTime, gamepad(window, *screen.entry->game));
  ui::animating() |= endless.running();
}

}  // namespace tw
