#pragma once

#include <cstdint>
#include <vector>

namespace tw {

/// Red in the lowest byte, then green, blue and opacity: the order that PNG and WebGL take.
using Colour = std::uint32_t;

constexpr Colour rgb(std::uint32_t hex, std::uint32_t opacity = 255) {
  return (hex >> 16) | (hex & 0xff00) | (hex & 0xff) << 16 | opacity << 24;
}

/// `over` laid on the opaque colour `under`.
Colour blend(Colour under, Colour over);

struct Image {
  int width = 0;
  int height = 0;
  std::vector<Colour> pixels;

  static Image filled(int width, int height, Colour colour) {
    return {width, height, std::vector<Colour>(static_cast<std::size_t>(width) * height, colour)};
  }

  Colour& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
  const Colour& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }

  /// Both blend, and clip at the edges.
  void draw(const Image& sprite, int left, int top);
  void fill(int left, int top, int across, int down, Colour colour);

  Image mirrored() const;
  Image enlarged(int factor) const;
};

}  // namespace tw
