#pragma once

#include <string>

#include "shared/render/image.hpp"

namespace tw {

std::string encodePng(const Image& image);

}  // namespace tw
