#include "web/widgets/controls.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

#include "shared/base/text.hpp"
#include "web/platform/browser.hpp"
#include "web/widgets/input.hpp"
#include "web/widgets/record.hpp"

namespace tw::ui {
namespace {

constexpr float kArrowWidth = 16;

bool drawButton(std::string_view name, std::string_view label, float width, Look look, bool centred) {
  ImGui::BeginDisabled(look == Look::kDisabled);
  const bool pressed = hotspot(name, {width, ImGui::GetFrameHeight()});
  ImGui::EndDisabled();
  const ImVec2 corner = ImGui::GetItemRectMin();
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  const bool lit = ImGui::IsItemHovered() && !touching();
  const Colour unlit = look == Look::kQuiet ? 0 : faded(kControl, look == Look::kDisabled ? 110 : 255);
  const Colour fill = lit ? kControlHovered : unlit;
  const Colour ink = look == Look::kDisabled ? faded(kFaintInk, 140) : kInk;
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(corner, ImGui::GetItemRectMax(), look == Look::kChosen ? kAccent : fill, 6);
  const Font style = look == Look::kChosen ? Font::kStrong : Font::kBody;
  canvas.PushClipRect(corner, ImGui::GetItemRectMax() - ImVec2(centred ? 0 : kArrowWidth + padding.x, 0),
                      true);
  write(
      corner + ImVec2(centred ? std::max(2.F, (width - measure(label, style).x) / 2) : padding.x, padding.y),
      label, style, look == Look::kChosen ? kPage : ink);
  canvas.PopClipRect();
  return pressed;
}

}  // namespace

float buttonWidth(std::string_view label) {
  return std::max(ImGui::GetFrameHeight(),
                  std::ceil(measure(label).x) + 2 * ImGui::GetStyle().FramePadding.x);
}

bool hotspot(std::string_view name, ImVec2 size, std::string_view identity) {
  if (identity.empty()) identity = name;
  ImGui::PushID(identity.data(), identity.data() + identity.size());
  const bool pressed = ImGui::InvisibleButton("hotspot", ImMax(size, {1, 1}));
  offerInput(name);
  ImGui::RenderNavHighlight({ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}, ImGui::GetItemID());
  ImGui::PopID();
  if (!ImGui::GetCurrentWindow()->SkipItems) record().addControl(name);
  return pressed;
}

void Row::place(float width) {
  if (std::exchange(first_, false)) return;
  ImGui::SameLine();
  if (ImGui::GetContentRegionAvail().x < width) ImGui::NewLine();
}

bool Row::button(std::string_view label, Look look, std::string_view name) {
  place(buttonWidth(label));
  const float width = std::min(buttonWidth(label), ImGui::GetContentRegionAvail().x);
  return drawButton(name.empty() ? label : name, label, std::max(width, 1.F), look, true);
}

void Row::toggle(std::string_view label, bool& on) {
  if (button(label, chosenIf(on))) on = !on;
}

std::optional<int> Row::menu(std::string_view name, std::string_view label,
                             std::span<const std::string> items, float width) {
  if (width <= 0) width = buttonWidth(label) + kArrowWidth;
  place(width);
  const std::string popup(name);
  if (drawButton(name, label, width, Look::kPlain, false)) ImGui::OpenPopup(popup.c_str());
  const ImRect button(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
  const ImVec2 tip(button.Max.x - 15, button.GetCenter().y + 3);
  ImGui::GetWindowDrawList()->AddTriangleFilled(tip + ImVec2(-4, -5), tip + ImVec2(4, -5), tip, kFaintInk);
  if (!ImGui::IsPopupOpen(popup.c_str())) return std::nullopt;

  // The list opens towards the middle of the screen, where there is room.
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const bool upwards = button.Min.y > screen.y * 0.6F;
  float listWidth = width - 12;
  for (const std::string& item : items) listWidth = std::max(listWidth, buttonWidth(item));
  listWidth = std::min(listWidth, screen.x - 24);
  ImGui::SetNextWindowPos(
      {std::min(button.Min.x, screen.x - listWidth - 18), upwards ? button.Min.y - 4 : button.Max.y + 4},
      ImGuiCond_Always, {0, upwards ? 1.F : 0.F});
  ImGui::SetNextWindowSizeConstraints({}, {FLT_MAX, (upwards ? button.Min.y : screen.y - button.Max.y) - 12});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {6, 6});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 2});
  std::optional<int> picked;
  if (ImGui::BeginPopup(popup.c_str(), ImGuiWindowFlags_NoMove)) {
    for (int i = 0; i < std::ssize(items); ++i) {
      ImGui::PushID(i);
      if (drawButton(text(name, ": ", items[i]), items[i], listWidth + kArrowWidth, Look::kQuiet, false))
        picked = i;
      ImGui::PopID();
    }
    if (picked) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
  }
  ImGui::PopStyleVar(2);
  return picked;
}

std::optional<int> choose(std::string_view name, std::span<const std::string> items, int current) {
  const bool known = current >= 0 && current < std::ssize(items);
  return Row().menu(name, known ? items[current] : "Choose…", items, ImGui::GetContentRegionAvail().x);
}

bool slider(const std::string& name, float& value, float least, float most, int decimals) {
  constexpr float kInset = 9;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size(std::max(60.F, ImGui::GetContentRegionAvail().x), ImGui::GetFrameHeight());
  const bool tapped = hotspot(name, size) && ImGui::IsMouseReleased(0) && touching();
  const float unit = std::pow(10.F, static_cast<float>(-decimals));
  std::optional<float> wanted;
  if (dragging(Drag::kSideways) || tapped) {
    wanted = std::lerp(least, most, (ImGui::GetMousePos().x - corner.x - kInset) / (size.x - 2 * kInset));
  } else if (ImGui::IsItemFocused() && ImGui::GetIO().NavVisible) {
    const int steps = (takeArrow(ImGuiKey_RightArrow) ? 1 : 0) - (takeArrow(ImGuiKey_LeftArrow) ? 1 : 0);
    if (steps != 0) wanted = value + static_cast<float>(steps) * std::max(unit, (most - least) / 50);
  }
  const float before = value;
  // Rounded as a link writes it, so that the link reproduces the screen.
  if (wanted)
    value = std::strtof(fixed(std::clamp(*wanted, least, std::max(least, most)), decimals).c_str(), nullptr) +
            0.F;
  const bool lit = ImGui::IsItemHovered() && !touching();
  ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + size, lit ? kControlHovered : kControl, 6);
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  const ImVec2 knob = corner + ImVec2(kInset + (size.x - 2 * kInset) *
                                                   ImSaturate((value - least) / std::max(unit, most - least)),
                                      size.y - 4);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled({corner.x + 6, knob.y - 1}, {corner.x + size.x - 6, knob.y + 1}, faded(kFaintInk, 90));
  canvas.AddRectFilled({corner.x + 6, knob.y - 1}, knob + ImVec2(0, 1), kAccent);
  canvas.AddCircleFilled(knob, 5, kAccent);
  const std::string shown = fixed(value, decimals);
  write(corner + ImVec2(padding.x, 5), name);
  write(corner + ImVec2(size.x - padding.x - measure(shown).x, 5), shown);
  return value != before;
}

std::optional<std::string> textField(const std::string& name, const std::string& value, float width) {
  if (touching()) {
    if (!drawButton(name, value, width, Look::kPlain, true)) return std::nullopt;
    return browser::ask(name, value);
  }
  // Kept apart until typing ends, so that half a number does not set off a draw.
  static std::array<char, 32> typing{};
  std::array<char, 32> idle{};
  const std::string label = "##" + name;
  auto& letters = ImGui::GetActiveID() == ImGui::GetID(label.c_str()) ? typing : idle;
  if (&letters == &idle) value.copy(idle.data(), idle.size() - 1);
  ImGui::SetNextItemWidth(width);
  ImGui::InputText(label.c_str(), letters.data(), letters.size(), ImGuiInputTextFlags_AutoSelectAll);
  offerInput(name);
  record().addControl(name);
  if (ImGui::IsItemActivated()) typing = letters;
  return ImGui::IsItemDeactivatedAfterEdit() ? std::optional<std::string>(letters.data()) : std::nullopt;
}

void progressBar(double share) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size(std::min(ImGui::GetContentRegionAvail().x, 420.F), 6);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(corner, corner + size, kControl, 3);
  canvas.AddRectFilled(corner, corner + size * ImVec2(static_cast<float>(std::clamp(share, 0.02, 1.0)), 1),
                       kAccent, 3);
  ImGui::Dummy(size);
}

bool& animating() {
  static bool wanted = false;
  return wanted;
}

}  // namespace tw::ui
