#include <torch/utils.h>

#include "native/train/gan_objective.hpp"
#include "native/train/generator.hpp"
#include "native/train/lstm_network.hpp"
#include "shared/model/draft.hpp"
#include "tests/support/games.hpp"

namespace tw::test {

TEST_CASE("each GAN is fed as in Table 2") {
  // Playable classes 1 to 3, then unplayable ones: positive, negative or unused.
  const auto roles = [](Family family, std::optional<int> features) {
    std::string signs;
    for (const CorpusClass kind : corpusClasses(mario()))
      signs += ".+-"[static_cast<int>(roleOf({.family = family, .features = features}, kind))];
    return signs;
  };
  CHECK(roles(Family::kVanilla, {}) == "+++...");
  CHECK(roles(Family::kVanilla, 1) == "+.....");
  CHECK(roles(Family::kVanilla, 2) == ".+....");
  CHECK(roles(Family::kVanilla, 3) == "..+...");
  for (const Family family : {Family::kRumi, Family::kCgan}) {
    CHECK(roles(family, {}) == "+++---");
    CHECK(roles(family, 1) == "+-----");
    CHECK(roles(family, 2) == "-+----");
    CHECK(roles(family, 3) == "--+---");
  }
}

TEST_CASE("each critic's loss has the gradient of its equation") {
  const auto gradient = [](Family family) {
    const torch::Tensor scores = torch::ones({3, 4}).requires_grad_();
    criticLoss(family, scores[0], scores[1], scores[2]).backward();
    const torch::Tensor sums = scores.grad().sum(1);
    return std::vector(sums.data_ptr<float>(), sums.data_ptr<float>() + 3);
  };
  CHECK(gradient(Family::kVanilla) == std::vector{-1.F, 0.F, 1.F});
  CHECK(gradient(Family::kCgan) == std::vector{-0.5F, -0.5F, 1.F});
  CHECK(gradient(Family::kRumi) == std::vector{-1.F, 0.5F, 1.F});
}

TEST_CASE("the count and pair losses vanish exactly on sound levels") {
  const auto oneHot = [](const Level& level) {
    const torch::Tensor planes = torch::zeros({1, mario().tileCount(), level.rows, level.columns});
    for (int i = 0; i < level.size(); ++i) planes[0][mario().indexOf(level.tiles[i])].view(-1)[i].fill_(1);
    return planes;
  };
  const auto ofStarts = [&](std::string_view row) {
    return countLoss(oneHot(levelOf({row})), mario().indexOf('{'), {1, 1}).item<float>();
  };
  CHECK(ofStarts("-{-") == 0);
  CHECK(ofStarts("---") == 2);
  CHECK(ofStarts("{-{") == 2);
  CHECK(pairLoss(oneHot(levelOf({"<>", "[]"})), pairsOf(mario())).item<float>() == 0);
  CHECK(pairLoss(oneHot(levelOf({"<>", "[-"})), pairsOf(mario())).item<float>() == 2);
}

TEST_CASE("the likelihood that the LSTM is trained on is the distribution that it samples from") {
  Game game = cave();
  std::tie(game.rows, game.columns) = std::pair(1, 4);
  const Model model{game, {}};
  Network network = makeGenerator(model, Random(3));
  constexpr int kDraws = 40000;
  std::map<std::string, int> counts;
  for (const Sample& sample : draw(model, {.features = 1, .raw = true}, 0, kDraws,
                                   [&](Call& call) { runGenerator(network, model, call); })) {
    ++counts[sample.level.tiles];
  }
  const auto& [tiles, count] =
      *std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });

  Call seen(model, game.columns);
  Draft draft(game, game.columns);
  const torch::Tensor indices = torch::empty({game.columns, 1}, torch::kLong);
  for (int column = 0; column < game.columns; ++column) {
    draft.observe({column, 1 - draft.features()}, seen.inputs[0].row(column), seen.inputs[1].row(column));
    draft.append(levelOf({tiles}));
    indices[column].fill_(game.indexOf(tiles[column]));
  }
  const torch::Tensor likelihoods =
      columnLikelihoods(network, game, matrixOver(seen.inputs[0].values, game.columns),
                        matrixOver(seen.inputs[1].values, game.columns), indices);
  const double expected = kDraws * likelihoods.sum().exp().item<double>();
  CHECK(std::abs(count - expected) < 4 * std::sqrt(expected));
}

}  // namespace tw::test
