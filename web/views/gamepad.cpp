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

struct Direction {
  char letter;
  std::string_view name;
  ImVec2 towards;
  std::array<ImGuiKey, 2> keys;
};

/// In the order of the pads.
constexpr Direction kDirections[]{
    {'l', "Left", {-1, 0}, {ImGuiKey_LeftArrow, ImGuiKey_A}},
    {'r', "Right", {1, 0}, {ImGuiKey_RightArrow, ImGuiKey_D}},
    {'z', "Down left", {-0.7F, 0.7F}, {ImGuiKey_Z, ImGuiKey_Keypad1}},
    {'x', "Down right", {0.7F, 0.7F}, {ImGuiKey_X, ImGuiKey_Keypad3}},
    {'q', "Up left", {-0.7F, -0.7F}, {ImGuiKey_Q, ImGuiKey_Keypad7}},
    {'e', "Up right", {0.7F, -0.7F}, {ImGuiKey_E, ImGuiKey_Keypad9}},
    {'d', "Down", {0, 1}, {ImGuiKey_DownArrow, ImGuiKey_S}},
    {'u', "Up", {0, -1}, {ImGuiKey_UpArrow, ImGuiKey_W}},
};

void drawPad(const ImRect& area, ImVec2 towards, bool held) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(area.Min, area.Max,
                       ui::faded(held ? ui::kAccent : ui::kControl, ui::squat() ? 170 : 255), 16);
  const ImVec2 middle = area.GetCenter();
  const ImVec2 side = ImVec2(-towards.y, towards.x) * 10;
  const Colour ink = held ? ui::kPage : ui::kInk;
  canvas.AddTriangleFilled(middle + towards * 14, middle + side, middle - side, ink);
  canvas.AddLine(middle + towards, middle - towards * 13, ink, 6);
}

void addPads(const Window& window, const Game& game, Controls& controls) {
  const ImVec2 corner = ImGui::GetCursorScreenPos() - ImVec2(0, ui::squat() ? kPad + 16 : 0);
  const float far = ImGui::GetContentRegionAvail().x - kPad;
  const auto pad = [&](std::string_view name, float x, ImVec2 towards) {
    ImGui::SetCursorScreenPos(corner + ImVec2(x, 4));
    ImGui::Dummy({kPad, kPad});
    ui::record().addControl(name);
    const ImRect area(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    const bool held = (ImGui::IsMouseDown(0) && area.Contains(ImGui::GetMousePos())) ||
                      std::ranges::any_of(window.fingers(),
                                          [&](const auto& finger) { return area.Contains(finger.second); });
    if (held) ui::claimDrag();
    drawPad(area, towards, held);
    return held ? 1 : 0;
  };
  controls.across += pad("Right", kPad + 8, {1, 0}) - pad("Left", 0, {-1, 0});
  const int up = pad("Up", far, {0, -1});
  controls.jump |= up != 0;
  if (!game.hasGravity() || (game.is.ladder | game.is.rope) != 0)
    controls.down += pad("Down", far - kPad - 8, {0, 1}) - up;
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

Controls gamepad(const Window& window, const Game& game) {
  Controls controls = fromKeys();
  if (hasPads()) {
    addPads(window, game, controls);
  } else {
    ui::hint(
        game.hasGravity()
            ? "Arrows or A and D run. Space, Up or W jumps; hold it to go higher. R restarts, Escape stops."
            : "Arrows or W, A, S and D move. R restarts, Escape stops.");
  }
  return controls;
}

std::string turnPad(std::string_view directions) {
  std::vector<Direction> offered;
  std::string pressed;
  for (const Direction& direction : kDirections) {
    if (directions.find(direction.letter) == std::string_view::npos) continue;
    offered.push_back(direction);
    for (const ImGuiKey key : direction.keys) {
      if (ui::takePress(key) && ImGui::GetIO().KeyMods == 0) pressed += direction.letter;
    }
  }
  if (!hasPads()) {
    const auto hint = [&](char letter, const char* words) {
      return directions.find(letter) == std::string_view::npos ? "" : words;
    };
    ui::hint(text("Arrows or W, A, S and D move. ", hint('z', "Z and X go down to a side, or dig. "),
                  hint('q', "Q and E go up to a side. "), "U undoes, R restarts, Escape stops."));
    return pressed;
  }
  const ImVec2 corner = ImGui::GetCursorScreenPos() - ImVec2(0, ui::squat() ? kPad + 16 : 0);
  const float width = ImGui::GetContentRegionAvail().x;
  const auto count = static_cast<float>(offered.size());
  const float pitch = std::min(kPad + 8, (width + 8) / count);
  for (const Direction& direction : offered) {
    // Half under each thumb.
    const auto place = static_cast<float>(&direction - offered.data());
    ImGui::SetCursorScreenPos(
        corner + ImVec2(place < count / 2 ? place * pitch : width + 8 - (count - place) * pitch, 4));
    ImGui::Dummy({pitch - 8, kPad});
    ui::record().addControl(direction.name);
    const ImRect area(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    const bool held = ImGui::IsMouseDown(0) && area.Contains(ImGui::GetMousePos());
    if (held) ui::claimDrag();
    if (held && ImGui::IsMouseClicked(0, true)) pressed += direction.letter;
    ui::animating() |= held;
    drawPad(area, direction.towards, held);
  }
  return pressed;
}

}  // namespace tw
