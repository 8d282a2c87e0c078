#include "shared/render/image.hpp"

#include <algorithm>

namespace tw {

Colour blend(Colour under, Colour over) {
  // Red and blue are far enough apart to share one multiplication.
  const std::uint32_t opacity = (over >> 24) + (over >> 31);
  const auto mix = [&](std::uint32_t mask) {
    return ((over & mask) * opacity + (under & mask) * (256 - opacity)) >> 8 & mask;
  };
  return mix(0xff00ff) | mix(0x00ff00) | 0xff000000;
}

void Image::draw(const Image& sprite, int left, int top) {
  const int first = std::max(0, left);
  const int count = std::min(width, left + sprite.width) - first;
  for (int y = std::max(0, top); count > 0 && y < std::min(height, top + sprite.height); ++y) {
    Colour* row = &at(first, y);
    std::transform(row, row + count, &sprite.at(first - left, y - top), row, blend);
  }
}

void Image::fill(int left, int top, int across, int down, Colour colour) {
  for (int y = std::max(0, top); y < std::min(height, top + down); ++y) {
    for (int x = std::max(0, left); x < std::min(width, left + across); ++x)
      at(x, y) = blend(at(x, y), colour);
  }
}

Image Image::mirrored() const {
  Image result = *this;
  for (int y = 0; y < height; ++y) std::reverse(&result.at(0, y), &result.at(0, y) + width);
  return result;
}

Image Image::enlarged(int factor) const {
  Image result = filled(width * factor, height * factor, 0);
  for (int y = 0; y < result.height; ++y) {
    for (int x = 0; x < result.width; ++x) result.at(x, y) = at(x / factor, y / factor);
  }
  return result;
}

}  // namespace tw
