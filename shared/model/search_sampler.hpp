#pragma once

#include "shared/model/sampler.hpp"

namespace tw {

/// It calls no network.
std::unique_ptr<Sampler> startSearchSampler(const Model& model, const Request& request, std::int64_t first,
                                            int count);

}  // namespace tw
