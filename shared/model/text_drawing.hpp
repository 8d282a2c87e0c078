#pragma once

#include "shared/model/drawing.hpp"

namespace tw {

/// Levels as text, in reading order. Each call writes one row, a character at a time.
std::unique_ptr<Drawing> startTextDrawing(const Model& model, const Request& request, std::int64_t first,
                                          int count);

}  // namespace tw
