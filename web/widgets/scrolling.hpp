#pragma once

#include <functional>

#include "web/widgets/theme.hpp"

namespace tw::ui {

/// A region as tall as what it holds.
void band(const char* name, float width, Colour background, const std::function<void()>& inside);
/// A region that scrolls by wheel, bar, keyboard or finger, and goes back to its top when `subject` changes.
/// Its bar always has its room: if it came and went, what is sized to the width would shake.
void scrolling(const char* name, ImVec2 size, Colour background, int subject,
               const std::function<void()>& inside);
/// Inside one: lets Home and End scroll it, and with `byPages` Page Up and Page Down.
void scrollByKeys(bool byPages);

/// Whether this number differs from the one that the current region was last given under this key.
bool changedInRegion(const char* key, int value);

}  // namespace tw::ui
