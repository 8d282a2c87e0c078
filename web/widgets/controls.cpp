#include "web/widgets/controls.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <charconv>

#include "shared/base/text.hpp"
#include "web/platform/host.hpp"
#include "web/widgets/record.hpp"

namespace tw::ui {
namespace {

constexpr float kArrowWidth = 16;

bool touching() { return ImGui::GetIO().MouseSource == ImGuiMouseSource_TouchScreen; }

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
  write(corner + ImVec2(centred ? (width - measure(label, style).x) / 2 : padding.x, padding.y), label, style,
        look == Look::kChosen ? kPage : ink);
  canvas.PopClipRect();
  return pressed;
}

float naturalWidth(std::string_view label) {
  return std::max(ImGui::GetFrameHeight(),
                  std::ceil(measure(label).x) + 2 * ImGui::GetStyle().FramePadding.x);
}

}  // namespace

bool hotspot(std::string_view name, ImVec2 size) {
  ImGui::PushID(name.data(), name.data() + name.size());
  const bool pressed = ImGui::InvisibleButton("hotspot", size);
  ImGui::RenderNavHighlight({ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}, ImGui::GetItemID());
  ImGui::PopID();
  record().addControl(name);
  return pressed;
}

void Row::place(float width) {
  if (std::exchange(first_, false)) return;
  ImGui::SameLine();
  if (ImGui::GetContentRegionAvail().x < width) ImGui::NewLine();
}

bool Row::button(std::string_view label, Look look, std::string_view name) {
  place(naturalWidth(label));
  const float width = std::min(naturalWidth(label), ImGui::GetContentRegionAvail().x);
  return drawButton(name.empty() ? label : name, label, std::max(width, 1.F), look, true);
}

void Row::toggle(std::string_view label, bool& on) {
  if (button(label, chosenIf(on))) on = !on;
}

std::optional<int> Row::menu(std::string_view name, std::string_view label,
                             std::span<const std::string> items, float width) {
  if (width <= 0) width = naturalWidth(label) + kArrowWidth;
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
  for (const std::string& item : items) listWidth = std::max(listWidth, naturalWidth(item));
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
  ImGui::PushID(name.c_str());
  ImGui::SetNextItemWidth(-FLT_MIN);
  ImGui::PushStyleColor(ImGuiCol_Text, 0);  // the label and the value are drawn below, clear of each other
  const bool changed = ImGui::SliderFloat("##slider", &value, least, most, text("%.", decimals, 'f').c_str(),
                                          ImGuiSliderFlags_NoInput);
  ImGui::PopStyleColor();
  ImGui::PopID();
  const ImVec2 corner = ImGui::GetItemRectMin();
  const ImVec2 size = ImGui::GetItemRectSize();
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  const ImVec2 knob =
      corner + ImVec2(9 + (size.x - 18) * ImSaturate((value - least) / (most - least)), size.y - 4);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled({corner.x + 6, knob.y - 1}, {corner.x + size.x - 6, knob.y + 1}, faded(kFaintInk, 90));
  canvas.AddRectFilled({corner.x + 6, knob.y - 1}, knob + ImVec2(0, 1), kAccent);
  canvas.AddCircleFilled(knob, 5, kAccent);
  const std::string shown = fixed(value, decimals);
  write(corner + ImVec2(padding.x, 5), name);
  write(corner + ImVec2(size.x - padding.x - measure(shown).x, 5), shown);
  record().addControl(name);
  if (ImGui::IsItemActive()) claimDrag();
  return changed;
}

bool numberField(const std::string& name, std::uint32_t& value, float width) {
  // Kept as text until typing ends, so that half a number does not set off a draw.
  static std::array<char, 16> typing{};
  const ImGuiID id = ImGui::GetID(("##" + name).c_str());
  std::string entered;
  if (touching()) {
    if (drawButton(name, text(value), width, Look::kPlain, true)) entered = host::ask(name, text(value));
  } else {
    std::array<char, 16> idle{};
    auto& digits = ImGui::GetActiveID() == id ? typing : idle;
    if (&digits == &idle) std::to_chars(idle.data(), idle.data() + idle.size(), value);
    ImGui::SetNextItemWidth(width);
    ImGui::InputText(("##" + name).c_str(), digits.data(), digits.size(),
                     ImGuiInputTextFlags_CharsDecimal | ImGuiInputTextFlags_AutoSelectAll);
    record().addControl(name);
    if (ImGui::IsItemActivated()) typing = digits;
    if (ImGui::IsItemDeactivatedAfterEdit()) entered = digits.data();
  }
  const std::string_view number = trimmed(entered);
  std::uint32_t parsed = 0;
  const auto [end, error] = std::from_chars(number.data(), number.data() + number.size(), parsed);
  return error == std::errc() && end == number.data() + number.size() &&
         std::exchange(value, parsed) != parsed;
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
