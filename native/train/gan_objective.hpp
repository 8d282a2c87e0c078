// What the three GANs minimise. They differ in this and in their data, and in nothing else.
#pragma once

#include <torch/types.h>

#include "shared/model/model.hpp"

namespace tw {

constexpr double kAlphaPositive = 1;
constexpr double kAlphaNegative = 0.5;

/// The Wasserstein form of the paper's equations 1 to 3, over the critic's scores. A vanilla GAN has no
/// negatives. A CGAN's are real data under another label; a Rumi-GAN's count against the critic.
torch::Tensor criticLoss(Family family, const torch::Tensor& positives, const torch::Tensor& negatives,
                         const torch::Tensor& fakes);
torch::Tensor generatorLoss(const torch::Tensor& fakes);

}  // namespace tw
