// Maximum likelihood for the LSTM that writes text, on stretches of a few rows.
#include <torch/nn/utils/clip_grad.h>
#include <torch/optim/adam.h>

#include <algorithm>

#include "native/train/generator.hpp"
#include "native/train/text_network.hpp"
#include "native/train/trainer.hpp"

namespace tw {
namespace {

constexpr int kBatch = 32;
constexpr int kStretchRows = 4;  // the first only fills the memory
constexpr double kRate = 1e-2;
constexpr double kLargestGradient = 5;
/// Most stretches are all sky or all earth. One in so many of those is taken, and counts as many times.
constexpr int kDullOdds = 8;

class TextTrainer : public Trainer {
 public:
  TextTrainer(const Model& model, const Corpus& corpus, torch::Device device)
      : model_(model),
        game_(model.game),
        levels_(levelsOf(corpus, true)),
        network_(makeGenerator(model, Random(model.card.seed), device)),
        optimiser_(network_.parameters(), torch::optim::AdamOptions().betas({0.9, 0.99})) {}

  State state() override { return {{&network_}, {&optimiser_}}; }

  std::string step(int number, Random& random) override {
    const torch::Tensor tops = torch::empty({kBatch}, torch::kLong);
    const torch::Tensor text = torch::zeros({1 + kStretchRows * game_.columns, kBatch}, torch::kLong);
    const torch::Tensor weights = torch::empty({kStretchRows, kBatch});
    for (int lane = 0; lane < kBatch; ++lane) {
      const auto [level, top, weight] = pickStretch(random);
      tops.accessor<std::int64_t, 1>()[lane] = top;
      const int first = top * game_.columns - 1;
      auto tiles = text.accessor<std::int64_t, 2>();
      for (int i = first < 0 ? 1 : 0; i < text.size(0); ++i)
        tiles[i][lane] = game_.indexOf(level->tiles[first + i]);
      weights.select(1, lane).fill_(weight);
      if (top > 0) weights[0][lane].zero_();
    }

    const torch::Device device = network_.device();
    const torch::Tensor known = text.to(device);
    const Value blank{torch::zeros({kBatch, kTextMemory}, device)};
    Memory memory{blank, blank};
    std::vector<torch::Tensor> likelihoods;
    for (std::int64_t row = 0; row < kStretchRows; ++row) {
      likelihoods.push_back(rowLikelihoods(network_, game_, (tops + row).to(device),
                                           known[row * game_.columns],
                                           known.narrow(0, 1 + row * game_.columns, game_.columns), memory));
    }
    const torch::Tensor loss = -(torch::stack(likelihoods) * weights.to(device)).sum() / kBatch;
    setRate(optimiser_,
            kRate * std::min((number + 1) / 30.0, 1 - static_cast<double>(number) / model_.card.steps));
    optimiser_.zero_grad();
    loss.backward();
    torch::nn::utils::clip_grad_norm_(network_.parameters(), kLargestGradient);
    optimiser_.step();
    return fixed(loss.item<double>() * kBatch * game_.rows / weights.sum().item<double>(), 1) +
           " nats a level";
  }

 private:
  std::tuple<const Level*, int, int> pickStretch(Random& random) const {
    for (;;) {
      const Level& level = levels_[random.below(std::ssize(levels_))];
      const int top = random.below(level.rows - kStretchRows + 1);
      const std::string tiles = level.window({top, 0}, kStretchRows, level.columns).tiles;
      if (tiles.find_first_not_of(tiles.front()) != std::string::npos) return {&level, top, 1};
      if (random.below(kDullOdds) == 0) return {&level, top, kDullOdds};
    }
  }

  const Model& model_;
  const Game& game_;
  std::vector<Level> levels_;
  Network network_;
  torch::optim::Adam optimiser_;
};

}  // namespace

std::unique_ptr<Trainer> makeTextTrainer(const Model& model, const Corpus& corpus, Hardware hardware) {
  return std::make_unique<TextTrainer>(model, corpus, hardware.device);
}

}  // namespace tw
