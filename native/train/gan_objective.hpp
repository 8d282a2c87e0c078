// What the three GANs are fed and what they minimise. They differ in nothing else.
#pragma once

#include <torch/types.h>

#include "shared/corpus/corpus.hpp"
#include "shared/model/model.hpp"

namespace tw {

enum class Role : std::uint8_t { kUnused, kPositive, kNegative };

/// Table 2 of Bazzaz & Cooper.
Role roleOf(const Card& card, CorpusClass kind);

constexpr double kAlphaPositive = 1;
constexpr double kAlphaNegative = 0.5;

/// The Wasserstein form of the paper's equations 1 to 3, over the critic's scores. A vanilla GAN has no
/// negatives. A CGAN's are real data under another label; a Rumi-GAN's count against the critic.
torch::Tensor criticLoss(Family family, const torch::Tensor& positives, const torch::Tensor& negatives,
                         const torch::Tensor& fakes);
torch::Tensor generatorLoss(const torch::Tensor& fakes);

/// Zero when each level's argmax holds from `count.first` to `count.last` of a tile, by a clear margin.
torch::Tensor countLoss(const torch::Tensor& scores, int tile, Range count);
/// The expected number of ill-formed pairs in a level drawn from `probabilities`.
torch::Tensor pairLoss(const torch::Tensor& probabilities, const PairRules& rules);

}  // namespace tw
