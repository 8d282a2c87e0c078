#include <torch/utils.h>

#include "native/train/generator.hpp"
#include "native/train/text_network.hpp"
#include "shared/model/draft.hpp"
#include "tests/support/games.hpp"

namespace tw::test {
namespace {

std::pair<std::string, int> commonest(Network& network, const Model& model, int draws) {
  std::map<std::string, int> counts;
  for (const Sample& sample : draw(model, {.features = 1, .raw = true}, 0, draws,
                                   [&](Call& call) { runGenerator(network, model, call); }))
    ++counts[sample.level.tiles];
  return *std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
}

}  // namespace

TEST_CASE("the likelihood that the LSTM is trained on is the distribution that it samples from") {
  Game game = cave();
  std::tie(game.rows, game.columns) = std::pair(1, 4);
  const Model model{game, {}};
  Network network = makeGenerator(model, Random(3));
  constexpr int kDraws = 40000;
  const auto [tiles, count] = commonest(network, model, kDraws);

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

TEST_CASE("the same holds for the LSTM that writes text") {
  Game game = cave();
  std::tie(game.rows, game.columns) = std::pair(2, 4);
  const Model model{game, {.recipe = "paper"}};
  Network network = makeGenerator(model, Random(3));
  network.stored("logits.weight").detach().mul_(20);
  constexpr int kDraws = 10000;
  const auto [tiles, count] = commonest(network, model, kDraws);

  const Value blank{torch::zeros({1, kTextMemory})};
  Memory memory{blank, blank};
  const auto index = [&](int i) { return static_cast<std::int64_t>(i < 0 ? 0 : game.indexOf(tiles[i])); };
  double likelihood = 0;
  for (int row = 0; row < 2; ++row) {
    const torch::Tensor known =
        torch::tensor({index(4 * row), index(4 * row + 1), index(4 * row + 2), index(4 * row + 3)});
    likelihood += rowLikelihoods(network, game, torch::tensor({row}), torch::tensor({index(4 * row - 1)}),
                                 known.unsqueeze(1), memory)
                      .item<double>();
  }
  const double expected = kDraws * std::exp(likelihood);
  CHECK(expected > 50);
  CHECK(std::abs(count - expected) < 4 * std::sqrt(expected));
}

}  // namespace tw::test
