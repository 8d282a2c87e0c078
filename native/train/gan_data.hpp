#pragma once

#include <torch/types.h>

#include "shared/base/random.hpp"
#include "shared/model/data_selection.hpp"

namespace tw {

/// Levels as the critic takes them.
struct Batch {
  torch::Tensor levels;  // [levels, tiles, rows, columns]
  torch::Tensor labels;  // a CGAN's only
};

/// One side of a GAN's training data.
class Pool {
 public:
  /// Every positive, or a random choice of as many negatives.
  Pool(const Model& model, const Corpus& corpus, Role role, torch::Device device);

  std::int64_t size() const { return tiles_.size(0); }
  Batch at(const torch::Tensor& indices) const;
  Batch pick(int count, Random& random) const { return at(indices(count, random)); }
  torch::Tensor pickLabels(int count, Random& random) const {
    return labels_.index_select(0, indices(count, random));
  }

 private:
  torch::Tensor indices(int count, Random& random) const;

  torch::Tensor tiles_;  // [levels, rows, columns], as indices
  torch::Tensor labels_;
  torch::Tensor oneHot_;  // a row a tile
};

}  // namespace tw
