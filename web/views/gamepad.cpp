#include "web/views/gamepad.hpp"

#include <imgui_internal.h>

#include <algorithm>

#include "web/widgets/controls.hpp"
#include "web/widgets/input.hpp"
#include "web/widgets/record.hpp"

namespace tw {
namespace {

constexpr float kPad = 64;

bool hasPads() { return ui::narrow() || ui::touching(); }

void addPads(const Window& window, bool gravity, Controls& controls) {
  const ImVec2 corner = ImGui::GetCursorScreenPos() - ImVec2(0, ui::squat() ? kPad + 16 : 0);
  const float far = ImGui::GetContentRegionAvail().x - kPad;
  const auto pad = [&](std::string_view name, float x, ImGuiDir arrow) {
    ImGui::SetCursorScreenPos(corner + ImVec2(x, 4));
    ImGui::Dummy({kPad, kPad});
    ui::record().addControl(name);
    const ImRect area(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    const bool held = (ImGui::IsMouseDown(0) && area.Contains(ImGui::GetMousePos())) ||
                      std::ranges::any_of(window.fingers(),
                                          [&](const auto& finger) { return area.Contains(finger.second); });
    if (held) ui::claimDrag();
    ImGui::GetWindowDrawList()->AddRectFilled(
        area.Min, area.Max, ui::faded(held ? ui::kAccent : ui::kControl, ui::squat() ? 170 : 255), 16);
    ImGui::RenderArrow(ImGui::GetWindowDrawList(), area.GetCenter() - ImVec2(8.5F, 12),
                       held ? ui::kPage : ui::kInk, arrow, 1.5F);
    return held ? 1 : 0;
  };
  controls.across += pad("Right", kPad + 8, ImGuiDir_Right) - pad("Left", 0, ImGuiDir_Left);
  const int up = pad("Up", far, ImGuiDir_Up);
  controls.jump |= up != 0;
  if (!gravity) controls.down += pad("Down", far - kPad - 8, ImGuiDir_Down) - up;
  controls = {std::clamp(controls.across, -1, 1), std::clamp(controls.down, -1, 1), controls.jump};
}

}  // namespace

Controls fromKeys() {
  const auto held = [](ImGuiKey first, ImGuiKey second) {
    const bool firstHeld = ui::takeKey(first);
    return ui::takeKey(second) || firstHeld ? 1 : 0;
  };
  const int up = held(ImGuiKey_UpArrow, ImGuiKey_W);
  const bool space = ui::takeKey(ImGuiKey_Space);
  return {held(ImGuiKey_RightArrow, ImGuiKey_D) - held(ImGuiKey_LeftArrow, ImGuiKey_A),
          held(ImGuiKey_DownArrow, ImGuiKey_S) - up, up > 0 || space};
}

float gamepadHeight() { return !hasPads() ? 28 : ui::squat() ? 0 : kPad + 20; }

Controls gamepad(const Window& window, bool gravity) {
  Controls controls = fromKeys();
  if (hasPads()) {
    addPads(window, gravity, controls);
  } else {
    ui::hint(
        gravity
            ? "Arrows or A and D run. Space, Up or W jumps; hold it to go higher. R restarts, Escape stops."
            : "Arrows or W, A, S and D move. R restarts, Escape stops.");
  }
  return controls;
}

}  // namespace tw
