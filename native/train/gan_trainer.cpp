// WGAN training with weight clipping and RMSprop, for all three GANs and both recipes.
#include <ATen/autocast_mode.h>
#include <ATen/cpu/Utils.h>
#include <torch/optim/rmsprop.h>
#include <torch/utils.h>

#include "native/train/gan_network.hpp"
#include "native/train/gan_objective.hpp"
#include "native/train/generator.hpp"
#include "native/train/trainer.hpp"
#include "shared/model/gan_drawing.hpp"

namespace tw {
namespace {

constexpr int kBatch = 32;
constexpr double kClip = 0.01;
constexpr double kPaperRate = 5e-5;
constexpr double kTunedRate = 1e-3;
constexpr int kTunedCriticSteps = 2;
// The clipped critic's scores are tiny, and so must these weights be.
constexpr double kCountWeight = 2e-4;
constexpr double kPairWeight = 2e-4;
/// At full strength the prior leaves the generator too little reason to vary.
constexpr double kPriorStrength = 0.5;
constexpr double kLoudnessExponent = 0.35;

/// While it lives, convolutions run in bfloat16 if the processor has instructions for that.
class HalfPrecision {
 public:
  HalfPrecision() {
    static const bool fast = at::cpu::get_cpu_capabilities()["avx512_bf16"] == c10::IValue(true);
    at::autocast::set_autocast_enabled(at::kCPU, fast);
  }
  ~HalfPrecision() {
    at::autocast::set_autocast_enabled(at::kCPU, false);
    at::autocast::clear_cache();
  }
};

struct Example {
  const Level* level;
  int features;
};

struct Batch {
  torch::Tensor levels;  // [levels, tiles, rows, columns]
  torch::Tensor labels;  // a CGAN's only
};

class GanTrainer : public Trainer {
 public:
  GanTrainer(const Model& model, const Corpus& corpus)
      : model_(model),
        game_(model.game),
        tuned_(isTuned(model.card)),
        generator_(makeGenerator(model, Random(model.card.seed))),
        critic_(makeCritic(model)),
        generatorOptimiser_(generator_.parameters(), kPaperRate),
        criticOptimiser_(critic_.parameters(), kPaperRate) {
    for (const auto& [kind, levels] : corpus) {
      const Role role = roleOf(model.card, kind);
      if (role == Role::kUnused) continue;
      for (const Level& level : levels)
        (role == Role::kPositive ? positives_ : negatives_).push_back({&level, kind.features});
    }
    // The paper trains on as many negatives as positives.
    Random(model.card.seed, 2).shuffle(negatives_);
    negatives_.resize(std::min(negatives_.size(), positives_.size()));
    if (tuned_) studyPositives();
  }

  State state() override { return {{&generator_, &critic_}, {&generatorOptimiser_, &criticOptimiser_}}; }

  std::string step(int number, Random& random) override {
    generator_.training = critic_.training = true;
    if (tuned_) {
      const double rate = kTunedRate * (1 - static_cast<double>(number) / model_.card.steps);
      setRate(generatorOptimiser_, rate);
      setRate(criticOptimiser_, rate);
    }
    const int paperCriticSteps = number < 25 || number % 500 == 0 ? 100 : 5;
    double loss = 0;
    for (int i = 0; i < (tuned_ ? kTunedCriticSteps : paperCriticSteps); ++i) loss = trainCritic(random);
    trainGenerator(random, static_cast<double>(number) / model_.card.steps);
    return "critic's loss " + fixed(loss, 4);
  }

 private:
  static Network makeCritic(const Model& model) {
    Network critic(Random(model.card.seed, 1));
    const Game& game = model.game;
    const auto inputs = model.inputs();
    criticise(critic, model, torch::zeros({1, game.tileCount(), game.rows, game.columns}),
              inputs.size() > 1 ? torch::zeros({1, inputs[1].width}) : torch::Tensor());
    return critic;
  }

  /// Starts the generator at each cell's tile frequencies, and makes rare tiles louder for the critic,
  /// which would otherwise hardly notice one start among hundreds of empty tiles.
  void studyPositives() {
    const torch::NoGradGuard noGradients;
    torch::Tensor frequency = torch::zeros({game_.tileCount(), game_.rows, game_.columns});
    for (const Example& example : positives_) frequency += encode({&example, 1}, false).levels[0];
    frequency /= std::ssize(positives_);
    generator_.stored("prior").copy_((frequency + 1e-6).log() * kPriorStrength);
    loudness_ = (frequency.mean({1, 2}, true) + 1e-4).pow(-kLoudnessExponent);
  }

  Batch encode(std::span<const Example> examples, bool negative) const {
    const std::int64_t count = std::ssize(examples);
    Batch batch{torch::zeros({count, game_.tileCount(), game_.rows, game_.columns})};
    if (model_.card.family == Family::kCgan) batch.labels = torch::empty({count, model_.inputs()[1].width});
    for (std::int64_t i = 0; i < count; ++i) {
      const Level& level = *examples[i].level;
      float* planes = batch.levels.data_ptr<float>() + i * game_.tileCount() * level.size();
      for (int cell = 0; cell < level.size(); ++cell)
        planes[game_.indexOf(level.tiles[cell]) * level.size() + cell] = 1;
      if (!batch.labels.defined()) continue;
      const std::span label(batch.labels[i].data_ptr<float>(), batch.labels.size(1));
      writeLabel(game_, examples[i].features, negative, label);
    }
    return batch;
  }

  Batch pick(bool negative, Random& random) const {
    const auto& from = negative ? negatives_ : positives_;
    std::vector<Example> examples(kBatch);
    for (Example& example : examples) example = from[random.below(std::ssize(from))];
    return encode(examples, negative);
  }

  /// The generator's tile scores, with the labels that it was given.
  Batch generate(Random& random) {
    Values inputs{{torch::empty({kBatch, kLatentSize})}};
    for (float& value : std::span(inputs[0].tensor.data_ptr<float>(), inputs[0].tensor.numel()))
      value = random.normal();
    torch::Tensor labels;
    if (model_.card.family == Family::kCgan) {
      labels = torch::cat(
          {pick(false, random).labels.slice(0, kBatch / 2), pick(true, random).labels.slice(0, kBatch / 2)});
      inputs.push_back({labels});
    }
    const HalfPrecision halfPrecision;
    return {tileScores(generator_, model_, inputs).tensor.to(torch::kFloat), labels};
  }

  Batch asLevels(const Batch& scores) const {
    return {tuned_ ? scores.levels.softmax(1) : scores.levels, scores.labels};
  }

  torch::Tensor score(const Batch& batch) {
    const HalfPrecision halfPrecision;
    return criticise(critic_, model_, tuned_ ? batch.levels * loudness_ : batch.levels, batch.labels);
  }

  double trainCritic(Random& random) {
    Batch fakes;
    {
      const torch::NoGradGuard noGradients;
      for (torch::Tensor& weight : critic_.parameters()) weight.clamp_(-kClip, kClip);
      fakes = asLevels(generate(random));
    }
    const torch::Tensor ofPositives = score(pick(false, random));
    const torch::Tensor ofNegatives = negatives_.empty() ? torch::Tensor() : score(pick(true, random));
    const torch::Tensor loss = criticLoss(model_.card.family, ofPositives, ofNegatives, score(fakes));
    criticOptimiser_.zero_grad();
    loss.backward();
    criticOptimiser_.step();
    return loss.item<double>();
  }

  void trainGenerator(Random& random, double progress) {
    const Batch scores = generate(random);
    const Batch fakes = asLevels(scores);
    torch::Tensor loss = generatorLoss(score(fakes));
    if (tuned_) {
      // A CGAN's second half was asked for negatives, which may have any count.
      const torch::Tensor wanted =
          scores.labels.defined() ? scores.levels.slice(0, 0, kBatch / 2) : scores.levels;
      const auto& features = model_.card.features;
      const Range counts{features.value_or(game_.classes.front()), features.value_or(game_.classes.back())};
      // Early on, the easiest way to meet these losses is to collapse to one level, so they come in late.
      const double strictness = std::pow(progress, 2);
      loss = loss + strictness * kPairWeight * pairLoss(fakes.levels, model_.card.pairs) +
             strictness * kCountWeight *
                 (countLoss(scores.levels, game_.indexOf(game_.start.symbol), {1, 1}) +
                  countLoss(scores.levels, game_.indexOf(game_.goal.symbol), {1, 1}) +
                  countLoss(wanted, game_.indexOf(game_.feature.tiles.front()), counts));
    }
    generatorOptimiser_.zero_grad();
    loss.backward({}, false, false, generator_.parameters());
    generatorOptimiser_.step();
  }

  const Model& model_;
  const Game& game_;
  bool tuned_;
  Network generator_;
  Network critic_;
  torch::optim::RMSprop generatorOptimiser_;
  torch::optim::RMSprop criticOptimiser_;
  std::vector<Example> positives_;
  std::vector<Example> negatives_;
  torch::Tensor loudness_;
};

}  // namespace

std::unique_ptr<Trainer> makeGanTrainer(const Model& model, const Corpus& corpus) {
  return std::make_unique<GanTrainer>(model, corpus);
}

}  // namespace tw
