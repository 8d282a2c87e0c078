// Who gets a press, a drag or a key.
#pragma once

#include <imgui.h>

#include <string>

namespace tw::ui {

/// Call before a frame's first item and after its last. If the control that had the keyboard's focus is gone,
/// `fallback` gets it.
void beginInput(std::string fallback);
void endInput();
/// For an item that was just submitted.
void offerInput(std::string_view name);

/// The browser's count of a press: 2 for the second of a double click. That one is meant for what the first
/// was, and is ignored by whatever has come to lie there.
void notePress(int count);
bool touching();
/// Whether the visitor scrolled or pressed anything in this frame.
bool visitorActed();

/// A key that is not meant for a menu or a text field.
bool shortcut(ImGuiKey key, bool repeat = false);
/// Keeps a key from moving the focus or pressing the control that has it. Returns whether it is held.
bool takeKey(ImGuiKey key);
/// The same. Returns whether it was pressed or has repeated.
bool takePress(ImGuiKey key);
/// The same, for an arrow key that the focused item uses. Returns whether it was pressed or has repeated.
bool takeArrow(ImGuiKey key);

enum class Drag : std::uint8_t { kSideways, kAfterHolding };
/// Whether the last item is being dragged. A mouse drags at once. A finger scrolls, unless it starts in this
/// way.
bool dragging(Drag start);
/// Keeps the finger that is down from scrolling.
void claimDrag();

}  // namespace tw::ui
