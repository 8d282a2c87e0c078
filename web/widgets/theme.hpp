#pragma once

#include <imgui.h>

#include <string>

#include "shared/render/image.hpp"

namespace tw::ui {

constexpr Colour kPage = rgb(0x14161f);
constexpr Colour kPanel = rgb(0x1c1f2c);
constexpr Colour kControl = rgb(0x2b3044);
constexpr Colour kControlHovered = rgb(0x3a4059);
constexpr Colour kInk = rgb(0xeceef5);
constexpr Colour kFaintInk = rgb(0xa0a7bd);
constexpr Colour kAccent = rgb(0xffc53d);
constexpr Colour kGood = rgb(0x5fdcbc);
constexpr Colour kBad = rgb(0xff7d92);
constexpr Colour kPointer = rgb(0xff8ae2);  // round what a lesson is about

constexpr Colour faded(Colour colour, std::uint32_t opacity) { return (colour & 0xffffff) | opacity << 24; }

enum class Font : std::uint8_t { kBody, kSmall, kStrong, kTitle };

void applyTheme();
/// Rasterises the fonts for `density` device pixels to a point. The font files must outlive them.
void loadFonts(std::string& regular, std::string& medium, float density);
ImFont* font(Font which);

/// Whether the window is as narrow as a phone's.
bool narrow();
/// Whether it is as low as a phone's on its side, or a small projector's in large type.
bool squat();

}  // namespace tw::ui
