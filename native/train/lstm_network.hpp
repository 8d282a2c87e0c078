// The LSTM takes one step a column. A small recurrent head then fills the column from the bottom up,
// seeing the LSTM's output, the tiles below and the nearest tiles of the column before.
#pragma once

#include "native/train/network.hpp"

namespace tw {

struct Memory {
  Value hidden;
  Value cell;
};

/// One step of an LSTM, given the input's share of the four gates.
Memory lstmCell(Network& network, const Value& fromInput, const Memory& before);

/// From Model::inputs() to Model::outputs(): one column of each level.
Values sampleColumn(Network& network, const Model& model, const Values& inputs);

/// The log-probability of each column of known levels, as [columns, levels]. The arguments have one
/// row for each column of each level, column by column; `tiles` holds indices, from the top down.
torch::Tensor columnLikelihoods(Network& network, const Model& model, const torch::Tensor& global,
                                const torch::Tensor& local, const torch::Tensor& tiles);

}  // namespace tw
