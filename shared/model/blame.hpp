#pragma once

#include "shared/model/model.hpp"

namespace tw {

/// The columns in which a level, written from left to right, went wrong; nothing if it did not.
/// Training pushes down the likelihood of these alone, since the rest of a failed level is as good as
/// any other and would only add noise.
std::optional<Range> blame(const Model& model, const Level& level, int asked);

}  // namespace tw
