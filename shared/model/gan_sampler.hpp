#pragma once

#include "shared/model/sampler.hpp"

namespace tw {

/// One call for the whole batch: latent noise in, every tile out.
std::unique_ptr<Sampler> startGanSampler(const Model& model, const Request& request, std::int64_t first,
                                         int count);

/// The noise of one sample.
std::vector<float> latentOf(const Request& request, std::int64_t number);

/// A CGAN's label pair (class, negative) as network input: the class one-hot, then the flag.
void writeLabel(const Card& card, int features, bool negative, std::span<float> label);

}  // namespace tw
