// A model's generator or policy, whichever family it is of, as LibTorch runs it and as an ONNX file.
#pragma once

#include "native/train/network.hpp"
#include "shared/model/sampler.hpp"

namespace tw {

/// A generator with freshly sampled weights.
Network makeGenerator(const Model& model, Random random, torch::Device device = torch::kCPU);
/// Fills in a call's outputs.
void runGenerator(Network& network, const Model& model, Call& call);
std::string exportGenerator(Network& network, const Model& model, std::string_view gameDocument);

}  // namespace tw
