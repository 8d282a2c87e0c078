// WGAN training with weight clipping, for all three GANs and both recipes.
#include <torch/autograd.h>
#include <torch/optim/adam.h>
#include <torch/optim/rmsprop.h>
#include <torch/utils.h>

#include "native/train/auxiliary_losses.hpp"
#include "native/train/gan_data.hpp"
#include "native/train/gan_network.hpp"
#include "native/train/gan_objective.hpp"
#include "native/train/generator.hpp"
#include "native/train/half_precision.hpp"

namespace tw {
namespace {

constexpr int kPaperCriticSteps = 5;
constexpr double kClip = 0.01;
constexpr double kPaperRate = 5e-5;
constexpr double kTunedRate = 1e-3;
constexpr double kLoudnessExponent = 0.35;
// Beside the critic's push, which is scaled to 1 a tile.
constexpr double kFlawWeight = 1;
constexpr double kCountWeight = 10;
constexpr double kRouteWeight = 10;
constexpr double kSamenessWeight = 0.08;

std::unique_ptr<torch::optim::Optimizer> makeOptimiser(const Network& network, bool tuned) {
  if (!tuned) return std::make_unique<torch::optim::RMSprop>(network.parameters(), kPaperRate);
  return std::make_unique<torch::optim::Adam>(network.parameters(),
                                              torch::optim::AdamOptions().betas({0.5, 0.99}));
}

Batch joined(std::span<const Batch> batches) {
  const auto all = [&](torch::Tensor Batch::* part) {
    std::vector<torch::Tensor> parts;
    for (const Batch& batch : batches) parts.push_back(batch.*part);
    return parts.front().defined() ? torch::cat(parts) : torch::Tensor();
  };
  return {all(&Batch::levels), all(&Batch::labels)};
}

class GanTrainer : public Trainer {
 public:
  GanTrainer(const Model& model, const Corpus& corpus, Hardware hardware)
      : model_(model),
        game_(model.game),
        hardware_(hardware),
        tuned_(isTuned(model.card)),
        positives_(model, corpus, Role::kPositive, hardware.device),
        negatives_(model, corpus, Role::kNegative, hardware.device),
        generator_(makeGenerator(model, Random(model.card.seed), hardware.device)),
        critic_(makeCritic()),
        generatorOptimiser_(makeOptimiser(generator_, tuned_)),
        criticOptimiser_(makeOptimiser(critic_, tuned_)) {
    if (tuned_) studyPositives();
  }

  State state() override {
    return {{&generator_, &critic_}, {generatorOptimiser_.get(), criticOptimiser_.get()}};
  }

  std::string step(int number, Random& random) override {
    generator_.training = critic_.training = true;
    const double progress = static_cast<double>(number) / model_.card.steps;
    if (tuned_) {
      setRate(*generatorOptimiser_, kTunedRate * (1 - progress));
      setRate(*criticOptimiser_, kTunedRate * (1 - progress));
    }
    // The paper's critic takes 100 steps instead of 5 at first, and now and then.
    const int rounds = !tuned_ && (number < 25 || number % 500 == 0) ? 20 : 1;
    torch::Tensor loss;
    for (int round = 0; round < rounds; ++round) {
      for (const Batch& fakes : makeFakes(tuned_ ? 1 : kPaperCriticSteps, random))
        loss = trainCritic(fakes, random);
    }
    trainGenerator(random, progress);
    return "critic's loss " + fixed(loss.item<double>(), 4);
  }

 private:
  Network makeCritic() const {
    Network network(Random(model_.card.seed, 1), hardware_.device);
    Random any(0);
    const Batch batch = positives_.pick(1, any);
    critic(network, model_, batch.levels, batch.labels);
    return network;
  }

  /// Starts the generator at each cell's tile frequencies, and makes rare tiles louder for the critic,
  /// which would otherwise hardly notice one start among hundreds of empty tiles.
  void studyPositives() {
    const torch::NoGradGuard noGradients;
    torch::Tensor frequency = torch::zeros({1}, hardware_.device);
    for (const torch::Tensor& some : torch::arange(positives_.size(), hardware_.device).split(256))
      frequency = frequency + positives_.at(some).levels.sum(0) / positives_.size();
    generator_.stored("prior").copy_((frequency + 1e-6).log());
    loudness_ = (frequency.mean({1, 2}, true) + 1e-4).pow(-kLoudnessExponent);
  }

  /// The generator's tile scores, with the labels that it was given.
  Batch generate(int batches, Random& random) {
    const std::int64_t count = std::int64_t{batches} * kGanBatch;
    std::vector<float> noise(count * kLatentSize);
    for (float& value : noise) value = random.normal();
    Values inputs{{matrixOver(noise, count).clone().to(hardware_.device)}};
    torch::Tensor labels;
    if (model_.card.family == Family::kCgan) {
      std::vector<torch::Tensor> halves(2 * static_cast<std::size_t>(batches));
      for (std::size_t i = 0; i < halves.size(); ++i)
        halves[i] = (i % 2 == 0 ? positives_ : negatives_).pickLabels(kGanBatch / 2, random);
      labels = torch::cat(halves);
      inputs.push_back({labels});
    }
    const HalfPrecision halfPrecision(hardware_);
    return {tileScores(generator_, model_, inputs).tensor.to(torch::kFloat), labels};
  }

  Batch asLevels(const Batch& scores) {
    const torch::Tensor levels = tuned_ ? tileProbabilities(generator_, game_, scores.levels) : scores.levels;
    return {levels.contiguous(torch::MemoryFormat::ChannelsLast), scores.labels};
  }

  torch::Tensor score(const Batch& batch) {
    const HalfPrecision halfPrecision(hardware_);
    return critic(critic_, model_, tuned_ ? batch.levels * loudness_ : batch.levels, batch.labels);
  }

  /// The generator stands still while the critic learns, so the fakes for several steps are made at once.
  std::vector<Batch> makeFakes(int count, Random& random) {
    const torch::NoGradGuard noGradients;
    const auto [levels, labels] = asLevels(generate(count, random));
    std::vector<Batch> batches;
    for (std::int64_t first = 0; first < levels.size(0); first += kGanBatch)
      batches.push_back({levels.narrow(0, first, kGanBatch),
                         labels.defined() ? labels.narrow(0, first, kGanBatch) : labels});
    return batches;
  }

  torch::Tensor trainCritic(const Batch& fakes, Random& random) {
    for (const torch::Tensor& weight : critic_.parameters()) weight.detach().clamp_(-kClip, kClip);
    std::vector<Batch> batches{fakes, positives_.pick(kGanBatch, random)};
    if (negatives_.size() > 0) batches.push_back(negatives_.pick(kGanBatch, random));
    std::vector<torch::Tensor> scores = score(joined(batches)).split(kGanBatch);
    scores.resize(3);
    const torch::Tensor loss = criticLoss(model_.card.family, scores[1], scores[2], scores[0]);
    criticOptimiser_->zero_grad();
    loss.backward();
    criticOptimiser_->step();
    return loss.detach();
  }

  torch::Tensor ruleLoss(const Batch& scores, const torch::Tensor& probabilities) {
    // A CGAN's second half was asked for negatives.
    const Value wanted{scores.levels.slice(0, 0, scores.labels.defined() ? kGanBatch / 2 : kGanBatch)};
    const torch::Tensor tiles = generator_.argmax(withMarksPlaced(generator_, game_, wanted)).tensor;
    const torch::Tensor leads = leadsOf(withoutMarks(generator_, game_, wanted).tensor);
    const auto& features = model_.card.features;
    const Range counts{features.value_or(model_.card.classes.front()),
                       features.value_or(model_.card.classes.back())};
    return kFlawWeight * flawLoss(game_, model_.card.pairs, probabilities) +
           kCountWeight * countLoss(game_, leads, counts) + kRouteWeight * routeLoss(game_, leads, tiles);
  }

  void trainGenerator(Random& random, double progress) {
    const Batch scores = generate(1, random);
    const Batch fakes = asLevels(scores);
    torch::Tensor loss = generatorLoss(score(fakes));
    if (tuned_) {
      // A clipped critic's gradient has no natural size, so only its direction is kept.
      const torch::Tensor push = torch::autograd::grad({loss}, {fakes.levels}).front();
      loss = (fakes.levels * push / (push.square().mean().sqrt() + 1e-20)).sum() / kGanBatch;
      // Early on, the easiest way to obey the rules is to collapse to one level, so they come in late.
      loss = loss + progress * progress * ruleLoss(scores, fakes.levels) +
             kSamenessWeight * samenessLoss(fakes.levels, positives_.pick(kGanBatch, random).levels);
    }
    generatorOptimiser_->zero_grad();
    loss.backward({}, false, false, generator_.parameters());
    generatorOptimiser_->step();
  }

  const Model& model_;
  const Game& game_;
  Hardware hardware_;
  bool tuned_;
  Pool positives_;
  Pool negatives_;
  Network generator_;
  Network critic_;
  std::unique_ptr<torch::optim::Optimizer> generatorOptimiser_;
  std::unique_ptr<torch::optim::Optimizer> criticOptimiser_;
  torch::Tensor loudness_;
};

}  // namespace

std::unique_ptr<Trainer> makeGanTrainer(const Model& model, const Corpus& corpus, Hardware hardware) {
  return std::make_unique<GanTrainer>(model, corpus, hardware);
}

}  // namespace tw
