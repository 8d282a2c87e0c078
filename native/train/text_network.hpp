// The LSTM of Dash & Hahn, which reads and writes a level as text: a character at a time, row by row.
// It is told the row and the column, since the text has no line ends to count from.
#pragma once

#include "native/train/lstm_network.hpp"

namespace tw {

/// From Model::inputs() to Model::outputs(): one row of each level.
Values sampleRow(Network& network, const Game& game, const Values& inputs);

/// The log-probability of known rows, one for each level. `row` holds their numbers and `last` the tile
/// before each; `tiles` is [columns, levels]. The memory moves on to the end of the rows.
torch::Tensor rowLikelihoods(Network& network, const Game& game, const torch::Tensor& row,
                             const torch::Tensor& last, const torch::Tensor& tiles, Memory& memory);

}  // namespace tw
