#include "native/train/gan_objective.hpp"

namespace tw {

Role roleOf(const Card& card, CorpusClass kind) {
  if (kind.playable && card.features.value_or(kind.features) == kind.features) return Role::kPositive;
  return card.family == Family::kVanilla ? Role::kUnused : Role::kNegative;
}

torch::Tensor criticLoss(Family family, const torch::Tensor& positives, const torch::Tensor& negatives,
                         const torch::Tensor& fakes) {
  if (family == Family::kVanilla) return fakes.mean() - positives.mean();
  if (family == Family::kCgan) return fakes.mean() - (positives.mean() + negatives.mean()) / 2;
  return fakes.mean() - kAlphaPositive * positives.mean() + kAlphaNegative * negatives.mean();
}

torch::Tensor generatorLoss(const torch::Tensor& fakes) { return -fakes.mean(); }

torch::Tensor countLoss(const torch::Tensor& scores, int tile, Range count) {
  const torch::Tensor rivals = torch::cat({scores.slice(1, 0, tile), scores.slice(1, tile + 1)}, 1).amax(1);
  const torch::Tensor leads = std::get<0>((scores.select(1, tile) - rivals).flatten(1).topk(count.last + 1));
  return ((1 - leads.narrow(1, 0, count.first)).relu().sum(1) + (1 + leads.select(1, count.last)).relu())
      .mean();
}

torch::Tensor pairLoss(const torch::Tensor& probabilities, const PairRules& rules) {
  const torch::Tensor byCell = probabilities.permute({0, 2, 3, 1});
  const auto along = [&](int axis, const std::array<TileSet, kMaxTiles>& follows) {
    const std::int64_t tiles = byCell.size(3);
    const torch::Tensor forbidden = torch::empty({tiles, tiles});
    auto pair = forbidden.accessor<float, 2>();
    for (int first = 0; first < tiles; ++first) {
      for (int second = 0; second < tiles; ++second)
        pair[first][second] = (follows[first] >> second & 1) == 0 ? 1 : 0;
    }
    return (byCell.slice(axis, 0, -1).matmul(forbidden) * byCell.slice(axis, 1)).sum();
  };
  return (along(1, rules.below) + along(2, rules.rightOf)) / byCell.size(0);
}

}  // namespace tw
