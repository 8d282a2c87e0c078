#include "web/widgets/input.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

#include "web/widgets/controls.hpp"

namespace tw::ui {
namespace {

constexpr float kDragThreshold = 8;
constexpr float kHoldSeconds = 0.3F;
constexpr float kFriction = 3.5F;  // per second

struct Input {
  int presses = 0;
  ImGuiID firstPressed = 0;
  bool keysAreTaken = false;  // as the last frame ended; by now Escape has closed a menu
  ImGuiID focusedAtFirst = 0;
  std::string fallbackName;
  ImGuiWindow* fallbackRegion = nullptr;  // null until it has been submitted in this frame
  ImGuiLastItemData fallback;
} input;

/// Dear ImGui has no touch scrolling of its own.
struct Swipe {
  ImGuiWindow* region = nullptr;
  bool moving = false;
  bool claimed = false;
  ImVec2 velocity;
} swipe;

/// The innermost that can move that way.
ImGuiWindow* regionToScroll(ImGuiWindow* region, ImVec2 moved) {
  const int axis = std::abs(moved.x) > std::abs(moved.y) ? 0 : 1;
  const auto canMove = [&](const ImGuiWindow& each) {
    return moved[axis] > 0 ? each.Scroll[axis] > 0 : each.Scroll[axis] < each.ScrollMax[axis];
  };
  while (!canMove(*region) && (region->Flags & ImGuiWindowFlags_ChildWindow) != 0)
    region = region->ParentWindow;
  return canMove(*region) && (region->Flags & ImGuiWindowFlags_NoScrollWithMouse) == 0 ? region : nullptr;
}

void followFinger() {
  const ImGuiIO& io = ImGui::GetIO();
  if (swipe.region == nullptr || swipe.claimed) return;
  ImVec2 moved = swipe.velocity * io.DeltaTime;
  if (ImGui::IsMouseDown(0)) {
    if (!ImGui::IsMouseDragging(0, kDragThreshold)) return;
    ImGui::ClearActiveID();  // the press was not meant for the button under it
    moved = swipe.moving ? io.MouseDelta : ImGui::GetMouseDragDelta(0, 0);
    if (!std::exchange(swipe.moving, true)) swipe.region = regionToScroll(swipe.region, moved);
    swipe.velocity = (swipe.velocity + io.MouseDelta / std::max(io.DeltaTime, 0.008F)) / 2;
  } else if (ImLengthSqr(swipe.velocity) < 400) {
    swipe.region = nullptr;
  } else {
    swipe.velocity *= std::exp(-kFriction * io.DeltaTime);
    animating() = true;
  }
  if (swipe.region == nullptr) return;
  ImGui::SetScrollX(swipe.region, swipe.region->Scroll.x - moved.x);
  ImGui::SetScrollY(swipe.region, swipe.region->Scroll.y - moved.y);
}

/// Later presses may have been counted already, and be waiting in the queue.
bool isRepeatedPress() {
  const auto queued =
      std::ranges::count_if(ImGui::GetCurrentContext()->InputEventsQueue, [](const ImGuiInputEvent& event) {
        return event.Type == ImGuiInputEventType_MouseButton && event.MouseButton.Down;
      });
  return input.presses - queued > 1;
}

}  // namespace

void beginInput(std::string fallback) {
  input.focusedAtFirst = ImGui::GetCurrentContext()->NavId;
  input.fallbackName = std::move(fallback);
  input.fallbackRegion = nullptr;
  if (ImGui::IsMouseClicked(0))
    swipe = {.region = touching() ? ImGui::GetCurrentContext()->HoveredWindow : nullptr};
}

void endInput() {
  followFinger();
  ImGuiContext& context = *ImGui::GetCurrentContext();
  input.keysAreTaken = !context.OpenPopupStack.empty() || context.WantTextInputNextFrame == 1;
  const bool lost = context.NavId != 0 && context.NavId == input.focusedAtFirst && !context.NavIdIsAlive;
  if (!lost || input.keysAreTaken || input.fallbackRegion == nullptr || context.ActiveId != 0) return;
  const bool hidden = context.NavDisableHighlight;
  ImGui::SetFocusID(input.fallback.ID, input.fallbackRegion);
  input.fallbackRegion->NavRectRel[0] =
      ImGui::WindowRectAbsToRel(input.fallbackRegion, input.fallback.NavRect);
  context.NavDisableHighlight = hidden;
  animating() = true;
}

void offerInput(std::string_view name) {
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  const ImGuiID id = ImGui::GetItemID();
  if (id == 0 || ImGui::GetCurrentWindow()->SkipItems) return;
  if (context.ActiveId == id && ImGui::IsMouseClicked(0)) {
    if (!isRepeatedPress()) input.firstPressed = id;
    if (input.firstPressed != id) ImGui::ClearActiveID();
  }
  if (name != input.fallbackName) return;
  input.fallbackRegion = ImGui::GetCurrentWindow();
  input.fallback = context.LastItemData;
}

void notePress(int count) { input.presses = count; }
bool touching() { return ImGui::GetIO().MouseSource == ImGuiMouseSource_TouchScreen; }

bool visitorActed() {
  return std::ranges::any_of(ImGui::GetCurrentContext()->InputEventsTrail, [](const ImGuiInputEvent& event) {
    return event.Type == ImGuiInputEventType_MouseWheel ||
           (event.Type == ImGuiInputEventType_Key && event.Key.Down) ||
           (event.Type == ImGuiInputEventType_MouseButton && event.MouseButton.Down);
  });
}

bool shortcut(ImGuiKey key, bool repeat) {
  if (input.keysAreTaken) return false;
  ImGui::SetKeyOwner(key, ImGui::GetID("shortcut"));
  return ImGui::IsKeyPressed(key, repeat);
}

bool takeKey(ImGuiKey key) {
  if (input.keysAreTaken) return false;
  // Locked, since Dear ImGui presses the focused control on Space whoever owns it.
  const ImGuiID owner = ImGui::GetID("player");
  // A press that began elsewhere, as on the Play button, ends there.
  if (ImGui::GetKeyOwner(key) != owner && ImGui::IsKeyDown(key)) return false;
  ImGui::SetKeyOwner(key, owner, ImGuiInputFlags_LockUntilRelease);
  return ImGui::IsKeyDown(key, owner);
}

bool takePress(ImGuiKey key) {
  return takeKey(key) && ImGui::IsKeyPressed(key, ImGui::GetID("player"), ImGuiInputFlags_Repeat);
}

bool takeArrow(ImGuiKey key) {
  ImGui::SetKeyOwner(key, ImGui::GetItemID());
  return ImGui::IsKeyPressed(key);
}

bool dragging(Drag start) {
  if (!ImGui::IsItemActive() || !ImGui::IsMouseDown(0)) return false;
  if (!touching()) return true;
  const ImVec2 moved = ImGui::GetMouseDragDelta(0, kDragThreshold);
  if (start == Drag::kSideways) {
    swipe.claimed |= std::abs(moved.x) > std::abs(moved.y);
  } else {
    swipe.claimed |=
        ImGui::GetIO().MouseDownDuration[0] > kHoldSeconds && !ImGui::IsMouseDragging(0, kDragThreshold);
    animating() = true;  // a finger that is held still sends nothing
  }
  return swipe.claimed;
}

void claimDrag() { swipe.claimed = true; }

}  // namespace tw::ui
