#pragma once

#include "shared/model/sampler.hpp"

namespace tw {

/// One call a column, with a lane of the batch for each level.
std::unique_ptr<Sampler> startLstmSampler(const Model& model, const Request& request, std::int64_t first,
                                          int count);

}  // namespace tw
