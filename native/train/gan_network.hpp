// The DCGAN of Bazzaz & Cooper, on a canvas just large enough for the level.
#pragma once

#include "native/train/network.hpp"

namespace tw {

/// The paper's recipe, or ours: half as wide, with a softmax over a learned prior for each cell.
inline bool isTuned(const Card& card) { return card.recipe == "tuned"; }

/// From Model::inputs() to a score for each kind of tile at each position: [levels, tiles, rows, columns].
Value tileScores(Network& generator, const Model& model, const Values& inputs);
/// From Model::inputs() to Model::outputs().
Values drawLevels(Network& generator, const Model& model, const Values& inputs);

/// One number for each level: the higher, the more like a positive. `labels` are a CGAN's, or undefined.
torch::Tensor criticise(Network& critic, const Model& model, const torch::Tensor& levels,
                        const torch::Tensor& labels);

}  // namespace tw
