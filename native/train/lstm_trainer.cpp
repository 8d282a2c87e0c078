// The LSTM first learns the corpus by maximum likelihood. It then goes on doing so while it also
// learns from negatives: its own failed samples, the corpus's unplayable levels, or none.
#include <torch/nn/utils/clip_grad.h>
#include <torch/optim/adamw.h>

#include <algorithm>

#include "native/train/generator.hpp"
#include "native/train/lstm_network.hpp"
#include "native/train/trainer.hpp"
#include "shared/model/blame.hpp"
#include "shared/model/decoder_state.hpp"

namespace tw {
namespace {

constexpr int kPositives = 32;
constexpr int kRollouts = 128;
constexpr int kMostNegatives = 16;
constexpr double kPositivesOnlyShare = 0.4;  // of the steps
constexpr double kRate = 6e-3;
constexpr double kWarmUpSteps = 50;
constexpr double kDecayShare = 0.8;
constexpr double kLargestGradient = 20;
/// In nats: what one failed sample costs beside the likelihood of one corpus level.
constexpr double kFailureCost = 30;

struct Example {
  const Level* level;
  int asked;
};

class LstmTrainer : public Trainer {
 public:
  LstmTrainer(const Model& model, const Corpus& corpus, torch::Device device)
      : model_(model),
        game_(model.game),
        network_(makeGenerator(model, Random(model.card.seed), device)),
        optimiser_(network_.parameters(),
                   torch::optim::AdamWOptions().betas({0.9, 0.99}).weight_decay(0.01)) {
    Judge judge(game_);
    for (const auto& [kind, levels] : corpus) {
      for (const Level& level : levels) {
        const Example example{&level, kind.features};
        (kind.playable ? positives_ : unplayable_).push_back(example);
        positivesByPath_.insert(positivesByPath_.end(), judge(level).pathCost, example);
      }
    }
  }

  State state() override { return {{&network_}, {&optimiser_}}; }

  std::string step(int number, Random& random) override {
    const double progress = static_cast<double>(number) / model_.card.steps;
    const bool withNegatives = progress >= kPositivesOnlyShare && model_.card.recipe != "none";
    std::vector<Example> batch = pick(withNegatives ? positivesByPath_ : positives_, kPositives, random);
    std::vector<Sample> samples;
    std::string note;
    if (withNegatives && model_.card.recipe == "own") {
      const Request request{.seed = static_cast<std::uint32_t>(random.next()), .raw = true};
      samples = generate(model_, request, number, kRollouts,
                         [&](Call& call) { runGenerator(network_, model_, call); });
      for (const Sample& sample : samples) batch.push_back({&sample.level, sample.asked.value_or(0)});
    } else if (withNegatives) {
      for (const Example& example : pick(unplayable_, kMostNegatives, random)) batch.push_back(example);
    }

    const auto [blamed, failures] = keepFailures(batch);
    const torch::Tensor likelihoods = likelihoodsOf(batch);
    const torch::Tensor ofPositives = likelihoods.narrow(1, 0, kPositives);
    const torch::Tensor surprise = -ofPositives.sum() / kPositives;
    torch::Tensor loss = surprise;
    if (const std::int64_t negatives = blamed.size(1); negatives > 0) {
      const torch::Tensor ofMistakes = (likelihoods.narrow(1, kPositives, negatives) * blamed).sum(0);
      if (samples.empty()) {
        // Fixed negatives never go away, so their loss must level off: once a mistake is less likely
        // than the same columns of a positive, it is left alone.
        loss = loss +
               torch::softplus(ofMistakes - (ofPositives.narrow(1, 0, negatives) * blamed).sum(0).detach())
                   .mean();
      } else {
        // The policy gradient of kFailureCost times the failure rate.
        loss = loss + kFailureCost * failures / kRollouts * ofMistakes.mean();
      }
    }
    if (!samples.empty()) note = text(", ", failures, " of ", kRollouts, " samples failed");

    setRate(optimiser_, kRate * std::min({(number + 1) / kWarmUpSteps, 1.0, (1 - progress) / kDecayShare}));
    optimiser_.zero_grad();
    loss.backward();
    torch::nn::utils::clip_grad_norm_(network_.parameters(), kLargestGradient);
    optimiser_.step();
    return text(fixed(surprise.item<double>(), 1), " nats a level", note);
  }

 private:
  static std::vector<Example> pick(std::span<const Example> from, int count, Random& random) {
    std::vector<Example> picked(count);
    for (Example& example : picked) example = from[random.below(std::ssize(from))];
    return picked;
  }

  /// Drops all but the first failures from the batch's negatives. Returns a [columns, failures kept]
  /// mask of the columns to blame, and how many failed in all.
  std::pair<torch::Tensor, int> keepFailures(std::vector<Example>& batch) const {
    const std::vector<Example> candidates(batch.begin() + kPositives, batch.end());
    batch.resize(kPositives);
    const torch::Tensor blamed = torch::zeros({game_.columns, kMostNegatives});
    int failures = 0;
    for (const Example& example : candidates) {
      const auto columns = blame(model_, *example.level, example.asked);
      if (!columns || failures++ >= kMostNegatives) continue;
      blamed.select(1, failures - 1).slice(0, columns->first, columns->last + 1).fill_(1);
      batch.push_back(example);
    }
    return {blamed.narrow(1, 0, std::min(failures, kMostNegatives)).to(network_.device()), failures};
  }

  torch::Tensor likelihoodsOf(std::span<const Example> batch) {
    const std::int64_t count = std::ssize(batch) * game_.columns;
    const torch::Tensor global = torch::zeros({count, DecoderState::globalWidth(model_)});
    const torch::Tensor local =
        torch::zeros({count, static_cast<std::int64_t>(game_.rows) * DecoderState::localWidth(model_)});
    const torch::Tensor tiles = torch::empty({count, game_.rows}, torch::kLong);
    auto tileAt = tiles.accessor<std::int64_t, 2>();
    for (std::int64_t i = 0; i < std::ssize(batch); ++i) {
      const Level& level = *batch[i].level;
      DecoderState decoder(model_, game_.columns);
      for (int column = 0; column < game_.columns; ++column) {
        const std::int64_t at = column * std::ssize(batch) + i;
        decoder.observe({column, batch[i].asked - decoder.features()}, rowOf(global, at), rowOf(local, at));
        decoder.append(level);
        for (int row = 0; row < game_.rows; ++row) tileAt[at][row] = game_.indexOf(level[{row, column}]);
      }
    }
    const torch::Device device = network_.device();
    return columnLikelihoods(network_, model_, global.to(device), local.to(device), tiles.to(device));
  }

  const Model& model_;
  const Game& game_;
  Network network_;
  torch::optim::AdamW optimiser_;
  std::vector<Example> positives_;
  // Each positive once for each tile of its path. Short routes fail least, so negatives pull towards
  // trivial levels; drawing positives from this list pulls back.
  std::vector<Example> positivesByPath_;
  std::vector<Example> unplayable_;
};

}  // namespace

std::unique_ptr<Trainer> makeLstmTrainer(const Model& model, const Corpus& corpus, Hardware hardware) {
  return std::make_unique<LstmTrainer>(model, corpus, hardware.device);
}

}  // namespace tw
