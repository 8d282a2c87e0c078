// Text is always drawn as given: never as a format string, and never as a Dear ImGui label.
#pragma once

#include "web/widgets/theme.hpp"

namespace tw::ui {

/// A wrapped paragraph.
void say(std::string_view words, Font style = Font::kBody, Colour colour = kInk);
inline void hint(std::string_view words) { say(words, Font::kSmall, kFaintInk); }
/// The caption above a group of controls.
void section(std::string_view title);

ImVec2 measure(std::string_view words, Font style = Font::kBody);
/// One line at a screen position, outside the layout. Returns its width.
float write(ImVec2 at, std::string_view words, Font style = Font::kBody, Colour colour = kInk);

}  // namespace tw::ui
