#include <torch/utils.h>

#include <algorithm>

#include "native/train/generator.hpp"
#include "native/train/text_network.hpp"
#include "shared/model/decoder_state.hpp"
#include "tests/support/games.hpp"

namespace tw::test {
namespace {

constexpr int kColumns = 4;

Game caveOf(int rows) {
  Game game = cave();
  std::tie(game.rows, game.columns) = std::pair(rows, kColumns);
  return game;
}

/// Checks that the levels sampled most often are as frequent as training's `logLikelihood` says.
void checkFrequencies(Network& network, const Model& model,
                      const std::function<torch::Tensor(const Level&)>& logLikelihood) {
  constexpr int kSamples = 5000;
  constexpr int kLevelsChecked = 4;
  std::map<std::string, int> counts;
  for (const Sample& sample : generate(model, {.features = 1, .raw = true}, 0, kSamples,
                                       [&](Call& call) { runGenerator(network, model, call); }))
    ++counts[sample.level.tiles];
  std::vector<std::pair<std::string, int>> commonest(counts.begin(), counts.end());
  std::ranges::stable_sort(commonest, std::greater(), [](const auto& entry) { return entry.second; });
  REQUIRE(commonest.size() >= kLevelsChecked);
  for (const auto& [tiles, count] : std::span(commonest).first(kLevelsChecked)) {
    const double expected = kSamples * logLikelihood({model.game.rows, kColumns, tiles}).exp().item<double>();
    CHECK(expected > 20);
    CHECK(std::abs(count - expected) < 4 * std::sqrt(expected));
  }
}

/// A level's tiles as indices, [rows, columns].
torch::Tensor indicesOf(const Game& game, const Level& level) {
  std::vector<std::int64_t> indices;
  for (const char symbol : level.tiles) indices.push_back(game.indexOf(symbol));
  return torch::tensor(indices).view({level.rows, level.columns});
}

}  // namespace

// An untrained network is sharpened in these, or no level would come twice.

TEST_CASE("the likelihood that the LSTM is trained on is the distribution that it samples from") {
  for (const auto& [rows, sharpness] : {std::pair(3, 9), std::pair(33, 30)}) {
    const Model model{caveOf(rows), {.classes = {1, 2, 3}, .lstm = {.tall = rows > 3}}};
    const Game& game = model.game;
    Network network = makeGenerator(model, Random(3));
    network.stored("head.logits.weight").detach().mul_(sharpness);
    checkFrequencies(network, model, [&](const Level& level) {
      Call seen(model, kColumns);
      DecoderState decoder(model, kColumns);
      for (int column = 0; column < kColumns; ++column) {
        decoder.observe({column, 1 - decoder.features()}, seen.inputs[0].row(column),
                        seen.inputs[1].row(column));
        decoder.append(level);
      }
      return columnLikelihoods(network, model, matrixOver(seen.inputs[0].values, kColumns),
                               matrixOver(seen.inputs[1].values, kColumns), indicesOf(game, level).t())
          .sum();
    });
  }
}

TEST_CASE("the same holds for the LSTM that writes text") {
  const Model model{caveOf(2), {.recipe = "paper"}};
  Network network = makeGenerator(model, Random(3));
  network.stored("logits.weight").detach().mul_(25);
  checkFrequencies(network, model, [&](const Level& level) {
    const Value blank{torch::zeros({1, kTextMemory})};
    Memory memory{blank, blank};
    torch::Tensor last = torch::zeros({1}, torch::kLong);
    torch::Tensor sum = torch::zeros({1});
    for (int row = 0; row < level.rows; ++row) {
      const torch::Tensor tiles = indicesOf(model.game, level)[row].unsqueeze(1);
      sum = sum + rowLikelihoods(network, model.game, torch::tensor({row}), last, tiles, memory);
      last = tiles[-1];
    }
    return sum;
  });
}

}  // namespace tw::test
