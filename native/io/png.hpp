#pragma once

#include <string>

#include "shared/render/image.hpp"

namespace tw {

std::string encodePng(const Image& image);
/// Refuses a picture of more than a megapixel, which is plenty for a sprite sheet.
Image decodePng(std::string_view bytes, std::string_view source);

}  // namespace tw
