// The state's level, played by keyboard or touch on the shared simulation.
#include <imgui_internal.h>

#include <algorithm>

#include "shared/sim/run_search.hpp"
#include "web/views/parts.hpp"
#include "web/views/view.hpp"
#include "web/widgets/record.hpp"

namespace tw {
namespace {

constexpr float kTick = 1.F / kTicksPerSecond;
constexpr float kPad = 64;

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
    if (row.button("Show me")) demonstrate(entry->game);
    row.place(120);
    ImGui::AlignTextToFramePadding();
    ui::say(status(), ui::Font::kStrong, player_.fate == Fate::kWon ? ui::kGood : ui::kInk);
    app.announcement =
        player_.fate == Fate::kPlaying ? "Playing. Arrow keys move, Space jumps, Escape stops." : status();

    const bool pads = ui::narrow() || ImGui::GetIO().MouseSource == ImGuiMouseSource_TouchScreen;
    stage(*entry, ImGui::GetContentRegionAvail() - ImVec2(0, pads ? kPad + 20 : 28));
    Controls controls = fromKeys();
    if (pads) {
      touchPads(controls);
    } else {
      ui::hint(
          simulation_->hasGravity()
              ? "Arrows or A and D run. Space, Up or W jumps; hold it to go higher. R restarts, Escape stops."
              : "Arrows or W, A, S and D move. R restarts, Escape stops.");
    }
    advance(controls);
  }

 private:
  void restart() {
    previous_ = player_ = simulation_->spawn();
    script_.clear();
    unspent_ = 0;
    begun_ = false;
  }

  void demonstrate(const Game& game) {
    restart();
    script_ = searchForRun(*simulation_, game.goal.symbol).value_or(std::vector<Controls>());
    if (script_.empty()) app.notice = {"The search found no way through this level."};
  }

  std::string status() const {
    const std::string time = fixed(1.0 * player_.ticks / kTicksPerSecond, 1) + " s";
    if (player_.fate == Fate::kWon) return "Finished in " + time;
    return player_.fate == Fate::kFell ? "You fell" : time;
  }

  static Controls fromKeys() {
    const auto held = [](std::initializer_list<ImGuiKey> keys) {
      // Owned, so that they do not also move the focus or press the button that has it.
      for (const ImGuiKey key : keys) ImGui::SetKeyOwner(key, ImGui::GetID("player"));
      return std::ranges::any_of(keys, [](ImGuiKey key) { return ImGui::IsKeyDown(key); }) ? 1 : 0;
    };
    const int up = held({ImGuiKey_UpArrow, ImGuiKey_W});
    return {held({ImGuiKey_RightArrow, ImGuiKey_D}) - held({ImGuiKey_LeftArrow, ImGuiKey_A}),
            held({ImGuiKey_DownArrow, ImGuiKey_S}) - up, up + held({ImGuiKey_Space}) > 0};
  }

  void touchPads(Controls& controls) const {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float far = ImGui::GetContentRegionAvail().x - kPad;
    const auto pad = [&](std::string_view name, float x, ImGuiDir arrow) {
      ImGui::SetCursorScreenPos(corner + ImVec2(x, 4));
      ImGui::Dummy({kPad, kPad});
      ui::record().addControl(name);
      const ImRect area(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
      const bool held = (ImGui::IsMouseDown(0) && area.Contains(ImGui::GetMousePos())) ||
                        std::ranges::any_of(app.window.fingers(),
                                            [&](const auto& finger) { return area.Contains(finger.second); });
      if (held) ui::claimDrag();
      ImGui::GetWindowDrawList()->AddRectFilled(area.Min, area.Max, held ? ui::kAccent : ui::kControl, 16);
      ImGui::RenderArrow(ImGui::GetWindowDrawList(), area.GetCenter() - ImVec2(8.5F, 12),
                         held ? ui::kPage : ui::kInk, arrow, 1.5F);
      return held ? 1 : 0;
    };
    controls.across += pad("Right", kPad + 8, ImGuiDir_Right) - pad("Left", 0, ImGuiDir_Left);
    const int up = pad("Up", far, ImGuiDir_Up);
    controls.jump |= up != 0;
    if (!simulation_->hasGravity()) controls.down += pad("Down", far - kPad - 8, ImGuiDir_Down) - up;
    controls = {std::clamp(controls.across, -1, 1), std::clamp(controls.down, -1, 1), controls.jump};
  }

  void advance(Controls controls) {
    // The clock starts with the first press, and nothing is drawn until then.
    const bool pressed = controls.across != 0 || controls.down != 0 || controls.jump;
    if (player_.fate != Fate::kPlaying && controls.jump && !std::exchange(jumpHeld_, true)) restart();
    jumpHeld_ = controls.jump;
    begun_ |= pressed || !script_.empty();
    if (!begun_ || player_.fate != Fate::kPlaying) return;
    ui::animating() = true;
    unspent_ += ImGui::GetIO().DeltaTime;
    while (unspent_ >= kTick) {
      unspent_ -= kTick;
      previous_ = player_;
      simulation_->step(player_, player_.ticks < std::ssize(script_) ? script_[player_.ticks] : controls);
      if (player_.speedX != 0) facingLeft_ = player_.speedX < 0;
    }
  }

  void stage(const GameEntry& entry, ImVec2 room) {
    const Level& level = simulation_->level();
    const ImVec2 tiles(static_cast<float>(level.columns), static_cast<float>(level.rows));
    room = ImMax(room, {64, 64});
    const float tile = std::max(12.F, std::min({room.y / tiles.y, room.x / std::min(tiles.x, 14.F), 48.F}));
    const ImVec2 size = ImMin(room, tiles * tile);
    const auto centreOf = [&](const Player& player) {
      return ImVec2(static_cast<float>(player.x), static_cast<float>(player.y)) * (tile / kUnitsPerTile);
    };
    // Ticks and frames do not line up, so the picture lies between the last two ticks.
    const ImVec2 centre = ImLerp(centreOf(previous_), centreOf(player_), unspent_ / kTick);
    const ImVec2 corner = ImGui::GetCursorScreenPos() + ImVec2((room.x - size.x) / 2, 0);
    const ImVec2 origin = corner - ImClamp(centre - size / 2, {0, 0}, tiles * tile - size);
    ImGui::PushClipRect(corner, corner + size, true);
    app.pictures.draw({.game = entry.game, .art = entry.art, .level = level, .hideStart = true}, origin,
                      tile);

    const Image& sprite = playerSprite(entry.game, entry.art);
    const bool airborne = simulation_->hasGravity() && player_.footing == 0 && begun_;
    const bool stepping =
        !airborne && (player_.speedX != 0 || player_.speedY != 0) && player_.ticks / 5 % 2 == 0;
    const ImVec2 extent = ImVec2(static_cast<float>(sprite.width), static_cast<float>(sprite.height)) *
                          (tile / kTileSize) * (airborne ? ImVec2(0.92F, 1.08F) : ImVec2(1, 1));
    const ImVec2 feet =
        origin + centre +
        ImVec2(0, tile * (1.F * Player::kHalfHeight / kUnitsPerTile - (stepping ? 0.06F : 0)));
    ImGui::GetWindowDrawList()->AddImage(
        app.pictures.textureOf(sprite), feet - ImVec2(extent.x / 2, extent.y), feet + ImVec2(extent.x / 2, 0),
        {facingLeft_ ? 1.F : 0.F, 0}, {facingLeft_ ? 0.F : 1.F, 1});
    ImGui::PopClipRect();
    ImGui::Dummy({room.x, size.y});
  }

  std::unique_ptr<Simulation> simulation_;
  Player player_;
  Player previous_;
  std::vector<Controls> script_;
  float unspent_ = 0;  // seconds not yet simulated
  bool begun_ = false;
  bool jumpHeld_ = false;
  bool facingLeft_ = false;
  int lastFrame_ = -1;
};

}  // namespace

std::unique_ptr<View> makePlayView(App& app) { return std::make_unique<PlayView>(app); }

}  // namespace tw
