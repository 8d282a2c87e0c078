// The DCGAN of Bazzaz & Cooper, on a canvas just large enough for the level.
#pragma once

#include "native/train/network.hpp"

namespace tw {

/// Several batches may go through a network together, which is faster. Each is still normalised by itself.
constexpr int kGanBatch = 32;

/// The paper's recipe, or ours.
inline bool isTuned(const Card& card) { return card.recipe == "tuned"; }

/// From Model::inputs() to a score for each kind of tile at each position: [levels, tiles, rows, columns].
Value tileScores(Network& generator, const Model& model, const Values& inputs);
/// The scores with the start and the goal ruled out everywhere.
Value withoutMarks(Network& generator, const Game& game, const Value& scores);
/// A tuned generator points at one start and one goal: each goes where its score is highest. These are the
/// scores with that choice made, whose argmax is the level.
Value withMarksPlaced(Network& generator, const Game& game, const Value& scores);
/// The same level as probabilities, through which gradients pass.
torch::Tensor tileProbabilities(Network& generator, const Game& game, const torch::Tensor& scores);
/// From Model::inputs() to Model::outputs().
Values sampleLevels(Network& generator, const Model& model, const Values& inputs);

/// One number for each level: the higher, the more like a positive. `labels` are a CGAN's, or undefined.
torch::Tensor critic(Network& net, const Model& model, const torch::Tensor& levels,
                     const torch::Tensor& labels);

}  // namespace tw
