// Dear ImGui has no touch scrolling of its own.
#include <imgui_internal.h>

#include <cmath>

#include "web/widgets/controls.hpp"

namespace tw::ui {
namespace {

constexpr float kDragThreshold = 8;
constexpr float kFriction = 3.5F;  // per second

struct Swipe {
  ImGuiID region = 0;
  bool dragging = false;
  bool claimed = false;
  ImVec2 velocity;
};

Swipe swipe;

void followFinger() {
  const ImGuiIO& io = ImGui::GetIO();
  const ImGuiID region = ImGui::GetCurrentWindow()->ID;
  if (io.MouseSource == ImGuiMouseSource_TouchScreen && ImGui::IsMouseClicked(0) &&
      ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) {
    swipe = {.region = region, .claimed = swipe.claimed};
  }
  if (!ImGui::IsMouseDown(0)) swipe.claimed = swipe.dragging = false;
  if (swipe.region != region || swipe.claimed) return;

  ImVec2 moved = swipe.velocity * io.DeltaTime;
  if (ImGui::IsMouseDown(0)) {
    if (!ImGui::IsMouseDragging(0, kDragThreshold)) return;
    moved = std::exchange(swipe.dragging, true) ? io.MouseDelta : ImGui::GetMouseDragDelta(0, 0);
    swipe.velocity = (swipe.velocity + io.MouseDelta / io.DeltaTime) / 2;
    ImGui::ClearActiveID();  // the press was not meant for the button under it
  } else if (ImLengthSqr(swipe.velocity) < 400) {
    swipe.region = 0;
  } else {
    swipe.velocity *= std::exp(-kFriction * io.DeltaTime);
    animating() = true;
  }
  ImGui::SetScrollX(ImGui::GetScrollX() - moved.x);
  ImGui::SetScrollY(ImGui::GetScrollY() - moved.y);
}

}  // namespace

void claimDrag() { swipe.claimed = true; }

void scrolling(const char* name, ImVec2 size, Colour background, const std::function<void()>& inside) {
  ImGui::PushStyleColor(ImGuiCol_ChildBg, background);
  ImGui::BeginChild(name, size,
                    ImGuiChildFlags_AlwaysUseWindowPadding | (size.y == 0 ? ImGuiChildFlags_AutoResizeY : 0),
                    ImGuiWindowFlags_NavFlattened | ImGuiWindowFlags_HorizontalScrollbar);
  ImGui::PopStyleColor();
  inside();
  followFinger();
  ImGui::EndChild();
}

}  // namespace tw::ui
