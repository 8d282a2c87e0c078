#pragma once

#include "shared/model/drawing.hpp"

namespace tw {

/// One call a column, with a lane of the batch for each level.
std::unique_ptr<Drawing> startLstmDrawing(const Model& model, const Request& request, std::int64_t first,
                                          int count);

}  // namespace tw
