#pragma once

#include "shared/model/sampler.hpp"

namespace tw {

/// Levels as text, in reading order. Each call writes one row, a character at a time.
std::unique_ptr<Sampler> startTextSampler(const Model& model, const Request& request, std::int64_t first,
                                          int count);

}  // namespace tw
