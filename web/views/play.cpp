// The state's level, played by keyboard or touch on the shared simulation.
#include "shared/sim/run_search.hpp"
#include "web/views/gamepad.hpp"
#include "web/views/parts.hpp"
#include "web/views/scene.hpp"
#include "web/views/view.hpp"

namespace tw {
namespace {

class PlayView : public View {
 public:
  using View::View;

  bool hasControls() const override { return false; }

  void content() override {
    GameEntry* entry = app.game();
    const Level* level = entry == nullptr ? nullptr : app.level(*entry);
    if (level == nullptr || level->find(entry->game.start.symbol).empty()) {
      showWait(app.wait.error.empty() ? Wait{.error = "This level has no start to play from."} : app.wait);
      if (ui::Row().button("Stop")) state.editing.playing = false;
      return;
    }
    const bool resumed = std::exchange(lastFrame_, ImGui::GetFrameCount()) == ImGui::GetFrameCount() - 1;
    if (!resumed || !simulation_ || simulation_->level() != *level) {
      simulation_ = std::make_unique<Simulation>(entry->game, *level);
      restart();
    }
    ui::Row row;
    if (row.button("Stop") || ImGui::IsKeyPressed(ImGuiKey_Escape)) state.editing.playing = false;
    if (row.button("Restart") || ImGui::IsKeyPressed(ImGuiKey_R)) restart();
    if (row.button("Show me")) demonstrate();
    row.place(120);
    ImGui::AlignTextToFramePadding();
    const Player& player = figure_.now;
    ui::say(describe(player, 1), ui::Font::kStrong, player.fate == Fate::kWon ? ui::kGood : ui::kInk);
    app.announcement = player.fate == Fate::kPlaying ? "Playing. Arrow keys move, Space jumps, Escape stops."
                                                     : describe(player, 1);

    drawScene(app, *entry, *simulation_, {&figure_, 1}, clock_.fraction(),
              ImGui::GetContentRegionAvail() - ImVec2(0, gamepadHeight()));
    advance(gamepad(app.window, simulation_->hasGravity()));
  }

 private:
  void restart() {
    figure_ = {simulation_->spawn(), simulation_->spawn()};
    script_.clear();
    clock_ = {};
    begun_ = false;
  }

  void demonstrate() {
    restart();
    script_ = searchForRun(*simulation_).run;
    if (script_.empty()) app.notice = {"The search found no way through this level."};
  }

  void advance(Controls controls) {
    Player& player = figure_.now;
    if (player.fate != Fate::kPlaying && controls.jump && !std::exchange(jumpHeld_, true)) restart();
    jumpHeld_ = controls.jump;
    // The clock starts with the first press, and nothing is drawn until then.
    begun_ |= controls.any() || !script_.empty();
    if (!begun_ || player.fate != Fate::kPlaying) return;
    for (int due = clock_.advance(); due > 0; --due) {
      figure_.before = player;
      simulation_->step(player, player.ticks < std::ssize(script_) ? script_[player.ticks] : controls);
    }
  }

  std::unique_ptr<Simulation> simulation_;
  Figure figure_;
  std::vector<Controls> script_;
  TickClock clock_;
  bool begun_ = false;
  bool jumpHeld_ = false;
  int lastFrame_ = -1;
};

}  // namespace

std::unique_ptr<View> makePlayView(App& app) { return std::make_unique<PlayView>(app); }

}  // namespace tw
