#include "web/views/gamepad.hpp"

#include <imgui_internal.h>

#include <algorithm>

#include "web/widgets/controls.hpp"
#include "web/widgets/record.hpp"

namespace tw {
namespace {

constexpr float kPad = 64;

bool hasPads() { return ui::narrow() || ImGui::GetIO().MouseSource == ImGuiMouseSource_TouchScreen; }

Controls fromKeys() {
  const auto held = [](std::initializer_list<ImGuiKey> keys) {
    // Owned, so that they do not also move the focus or press the button that has it.
    for (const ImGuiKey key : keys) ImGui::SetKeyOwner(key, ImGui::GetID("player"));
    return std::ranges::any_of(keys, [](ImGuiKey key) { return ImGui::IsKeyDown(key); }) ? 1 : 0;
  };
  const int up = held({ImGuiKey_UpArrow, ImGuiKey_W});
  return {held({ImGuiKey_RightArrow, ImGuiKey_D}) - held({ImGuiKey_LeftArrow, ImGuiKey_A}),
          held({ImGuiKey_DownArrow, ImGuiKey_S}) - up, up + held({ImGuiKey_Space}) > 0};
}

void addPads(const Window& window, bool gravity, Controls& controls) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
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
    ImGui::GetWindowDrawList()->AddRectFilled(area.Min, area.Max, held ? ui::kAccent : ui::kControl, 16);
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

float gamepadHeight() { return hasPads() ? kPad + 20 : 28; }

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
