#include "web/widgets/scrolling.hpp"

#include <imgui_internal.h>

#include <utility>

#include "web/widgets/controls.hpp"
#include "web/widgets/input.hpp"

namespace tw::ui {

void band(const char* name, float width, Colour background, const std::function<void()>& inside) {
  ImGui::PushStyleColor(ImGuiCol_ChildBg, background);
  ImGui::BeginChild(
      name, {width, 0},
      ImGuiChildFlags_AlwaysUseWindowPadding | ImGuiChildFlags_AutoResizeY | ImGuiChildFlags_AlwaysAutoResize,
      ImGuiWindowFlags_NavFlattened | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleColor();
  inside();
  ImGui::EndChild();
}

void scrolling(const char* name, ImVec2 size, Colour background, int subject,
               const std::function<void()>& inside) {
  const ImGuiID scrolls = ImGui::GetID(name);
  ImGuiStorage& memory = *ImGui::GetStateStorage();
  ImGui::PushStyleColor(ImGuiCol_ChildBg, background);
  ImGui::PushStyleColor(ImGuiCol_ScrollbarGrab, memory.GetBool(scrolls) ? kControlHovered : 0);
  ImGui::BeginChild(name, ImMax(size, {1, 1}), ImGuiChildFlags_AlwaysUseWindowPadding,
                    ImGuiWindowFlags_NavFlattened | ImGuiWindowFlags_AlwaysVerticalScrollbar);
  ImGui::PopStyleColor(2);
  memory.SetBool(scrolls, ImGui::GetScrollMaxY() > 0);
  if (changedInRegion("subject", subject)) {
    ImGui::SetScrollY(0);
    animating() = true;
  }
  inside();
  ImGui::EndChild();
}

void scrollByKeys(bool byPages) {
  const float page = ImGui::GetWindowHeight() * 0.85F;
  if (shortcut(ImGuiKey_Home)) ImGui::SetScrollY(0);
  if (shortcut(ImGuiKey_End)) ImGui::SetScrollY(ImGui::GetScrollMaxY());
  if (byPages && shortcut(ImGuiKey_PageUp, true)) ImGui::SetScrollY(ImGui::GetScrollY() - page);
  if (byPages && shortcut(ImGuiKey_PageDown, true)) ImGui::SetScrollY(ImGui::GetScrollY() + page);
}

bool changedInRegion(const char* key, int value) {
  return std::exchange(*ImGui::GetStateStorage()->GetIntRef(ImHashStr(key), -1), value) != value;
}

}  // namespace tw::ui
