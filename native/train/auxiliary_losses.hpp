// The tuned recipe's losses on the generator alone. They are the same for all three GANs.
#pragma once

#include <torch/types.h>

#include "shared/model/model.hpp"

namespace tw {

/// By how much each tile's score is ahead of the best other tile's at each position.
torch::Tensor leadsOf(const torch::Tensor& scores);

/// Zero when each level holds from `count.first` to `count.last` features, by a clear margin.
torch::Tensor countLoss(const Game& game, const torch::Tensor& leads, Range count);

/// The expected number of ill-formed pairs and edge tiles in a level sampled from `probabilities`.
torch::Tensor flawLoss(const Game& game, const PairRules& rules, const torch::Tensor& probabilities);

/// Zero when every level is playable. In the others, it asks for the fewest changes that would open a
/// route. `tiles` holds the levels, as indices.
torch::Tensor routeLoss(const Game& game, const torch::Tensor& leads, const torch::Tensor& tiles);

/// By how many tiles the fakes are nearer to their nearest neighbours than real levels are; never below 0.
torch::Tensor samenessLoss(const torch::Tensor& fakes, const torch::Tensor& real);

}  // namespace tw
