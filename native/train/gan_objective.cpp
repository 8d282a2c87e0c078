#include "native/train/gan_objective.hpp"

namespace tw {

torch::Tensor criticLoss(Family family, const torch::Tensor& positives, const torch::Tensor& negatives,
                         const torch::Tensor& fakes) {
  if (family == Family::kVanilla) return fakes.mean() - positives.mean();
  if (family == Family::kCgan) return fakes.mean() - (positives.mean() + negatives.mean()) / 2;
  return fakes.mean() - kAlphaPositive * positives.mean() + kAlphaNegative * negatives.mean();
}

torch::Tensor generatorLoss(const torch::Tensor& fakes) { return -fakes.mean(); }

}  // namespace tw
