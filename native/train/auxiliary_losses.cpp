#include "native/train/auxiliary_losses.hpp"

#include "native/train/network.hpp"
#include "shared/repair/repair.hpp"

namespace tw {
namespace {

/// Writes 1 for each tile that is not in the set.
void markAbsent(TileSet set, std::span<float> flags) {
  for (std::size_t tile = 0; tile < flags.size(); ++tile) flags[tile] = (set >> tile & 1) == 0 ? 1 : 0;
}

torch::Tensor meanNearestDistance(const torch::Tensor& levels) {
  const torch::Tensor flat = levels.flatten(1);
  const torch::Tensor halfSquares = flat.square().sum(1) / 2;
  const torch::Tensor distances = halfSquares.unsqueeze(1) + halfSquares - flat.mm(flat.t());
  return (distances + 1e4 * torch::eye(flat.size(0), flat.device())).amin(1).mean();
}

}  // namespace

torch::Tensor leadsOf(const torch::Tensor& scores) {
  const torch::Tensor best = scores.amax(1, true);
  const torch::Tensor ahead = scores == best;
  return scores - torch::where(ahead, scores.masked_fill(ahead, -1e4).amax(1, true), best);
}

torch::Tensor countLoss(const Game& game, const torch::Tensor& leads, Range count) {
  // A feature stands as firmly as the weakest of its tiles.
  const Level& feature = game.feature().pattern;
  std::vector<torch::Tensor> parts;
  for (int i = 0; i < feature.size(); ++i) {
    const auto [row, column] = feature.position(i);
    parts.push_back(leads.select(1, game.indexOf(feature.tiles[i]))
                        .narrow(1, row, leads.size(2) - feature.rows + 1)
                        .narrow(2, column, leads.size(3) - feature.columns + 1));
  }
  const torch::Tensor firmest = std::get<0>(torch::stack(parts).amin(0).flatten(1).topk(count.last + 1));
  return ((1 - firmest.narrow(1, 0, count.first)).relu().sum(1) + (1 + firmest.select(1, count.last)).relu())
      .mean();
}

torch::Tensor flawLoss(const Game& game, const PairRules& rules, const torch::Tensor& probabilities) {
  const torch::Tensor byCell = probabilities.permute({0, 2, 3, 1});
  const auto along = [&](int axis, const std::array<TileSet, kMaxTiles>& follows) {
    const torch::Tensor forbidden = torch::empty({game.tileCount(), game.tileCount()});
    for (int tile = 0; tile < game.tileCount(); ++tile) markAbsent(follows[tile], rowOf(forbidden, tile));
    return (byCell.slice(axis, 0, -1).matmul(forbidden.to(byCell.options())) * byCell.slice(axis, 1)).sum();
  };
  const Level shape = Level::filled(static_cast<int>(byCell.size(1)), static_cast<int>(byCell.size(2)), 0);
  const torch::Tensor misplaced = torch::empty(byCell.sizes().slice(1));
  for (int i = 0; i < shape.size(); ++i)
    markAbsent(game.allowedAt(shape, shape.position(i)), rowOf(misplaced, i));
  return (along(1, rules.below) + along(2, rules.rightOf) + (byCell * misplaced.to(byCell.device())).sum()) /
         byCell.size(0);
}

torch::Tensor routeLoss(const Game& game, const torch::Tensor& leads, const torch::Tensor& tiles) {
  const torch::Tensor indices = tiles.to(torch::kCPU, torch::kLong).contiguous();
  const auto* index = indices.data_ptr<std::int64_t>();
  Judge judge(game);
  Level level = Level::filled(static_cast<int>(leads.size(2)), static_cast<int>(leads.size(3)), 0);
  std::vector<std::int64_t> wanted;  // among all the leads
  for (std::int64_t i = 0; i < leads.size(0); ++i) {
    for (char& symbol : level.tiles) symbol = game.tiles[*index++].symbol;
    if (judge(level).outcome != Outcome::kBlocked) continue;
    const Level mended = repairByRoute(game, anyPairs(), level).value_or(level);
    for (const Position at : differences(level, mended))
      wanted.push_back((i * game.tileCount() + game.indexOf(mended[at])) * level.size() + level.index(at));
  }
  return (1 - leads.take(torch::tensor(wanted, torch::kLong).to(leads.device()))).relu().sum() /
         leads.size(0);
}

torch::Tensor samenessLoss(const torch::Tensor& fakes, const torch::Tensor& real) {
  return (meanNearestDistance(real) - meanNearestDistance(fakes)).relu();
}

}  // namespace tw
