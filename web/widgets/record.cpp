#include "web/widgets/record.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <map>

#include "web/widgets/controls.hpp"

namespace tw::ui {
namespace {

constexpr float kOutlineGap = 4;

struct Pointing {
  std::vector<std::string> names;
  bool reveal = false;
  std::vector<std::pair<ImGuiWindow*, ImRect>> found;
} pointing;

Record::Item itemAt(std::string_view name, ImVec2 corner, ImVec2 size) {
  ImRect visible = ImGui::GetCurrentWindow()->InnerClipRect;
  visible.Expand(1);
  return {std::string(name), corner, size, visible.Contains({corner, corner + size})};
}

/// By the least that shows it or, if it is too tall, its top.
void scrollIntoView(ImGuiWindow& region, const ImRect& subject) {
  constexpr float kMargin = kOutlineGap + 3;
  const float below = subject.Max.y + kMargin - region.InnerRect.Max.y;
  const float above = subject.Min.y - kMargin - region.InnerRect.Min.y;
  const float target = std::clamp(std::floor(region.Scroll.y + std::min(std::max(below, 0.F), above)), 0.F,
                                  region.ScrollMax.y);
  if (target == region.Scroll.y) return;
  ImGui::SetScrollY(&region, target);
  animating() = true;
}

}  // namespace

void Record::addText(std::string_view words) { (text += words) += '\n'; }

void Record::addControl(std::string_view name) {
  controls.push_back(itemAt(name, ImGui::GetItemRectMin(), ImGui::GetItemRectSize()));
  notePart(name, ImGui::GetItemRectMin(), ImGui::GetItemRectSize());
  if (ImGui::IsItemFocused() && ImGui::GetIO().NavVisible) focused = name;
}

Record& record() {
  static Record instance;
  return instance;
}

void beginRecord(std::vector<std::string> subjects, bool reveal) {
  record() = {};
  pointing = {std::move(subjects), reveal};
}

void endRecord() {
  std::map<ImGuiWindow*, ImRect> byRegion;
  for (auto [region, box] : pointing.found) {
    byRegion.try_emplace(region, box).first->second.Add(box);
    box.Expand(kOutlineGap);
    region->DrawList->PushClipRect(region->InnerRect.Min, region->InnerRect.Max);
    region->DrawList->AddRect(box.Min, box.Max, kPointer, 8, 0, 2.5F);
    region->DrawList->PopClipRect();
  }
  for (const auto& [region, box] : byRegion) {
    if (pointing.reveal) scrollIntoView(*region, box);
  }
}

bool isSubject(std::string_view name) {
  return std::ranges::find(pointing.names, name) != pointing.names.end();
}

void notePart(std::string_view name, ImVec2 corner, ImVec2 size) {
  if (!isSubject(name)) return;
  pointing.found.emplace_back(ImGui::GetCurrentWindow(), ImRect(corner, corner + size));
  record().subjects.push_back(itemAt(name, corner, size));
}

void part(std::string_view name, const std::function<void()>& inside) {
  ImGui::BeginGroup();
  inside();
  ImGui::EndGroup();
  notePart(name, ImGui::GetItemRectMin(), ImGui::GetItemRectSize());
}

}  // namespace tw::ui
