#include "native/train/ppo.hpp"

#include <torch/nn/utils/clip_grad.h>
#include <torch/optim/adam.h>
#include <torch/utils.h>

#include <numeric>

#include "native/train/generator.hpp"
#include "native/train/half_precision.hpp"
#include "native/train/policy_network.hpp"
#include "shared/model/rollout.hpp"

namespace tw {
namespace {

constexpr double kValueWeight = 0.5;
constexpr double kLargestGradient = 0.5;

/// The decisions of one update, step by step and lane within step.
struct Experience {
  torch::Tensor pictures;
  std::vector<std::int64_t> actions;
  std::vector<float> probabilities;  // of those actions
  std::vector<float> values;
  std::vector<VecEnv::Outcome> outcomes;
};

class PpoTrainer : public Trainer {
 public:
  PpoTrainer(const Model& model, VecEnv& env, PpoSettings settings, Hardware hardware)
      : env_(env),
        settings_(settings),
        hardware_(hardware),
        network_(makePolicy(model)),
        optimiser_(network_.parameters(), torch::optim::AdamOptions().eps(1e-5)) {}

  State state() override { return {{&network_}, {&optimiser_}}; }

  std::string step(int number, Random& random) override {
    setRate(optimiser_, settings_.rate * (1 - static_cast<double>(number) / settings_.updates));
    const Experience experience = gather(random);
    learn(experience, random);
    double reward = 0;
    for (const VecEnv::Outcome outcome : experience.outcomes) reward += outcome.reward;
    return fixed(100 * reward / settings_.decisionsPerUpdate(), 2) + " reward in 100 decisions";
  }

 private:
  Network makePolicy(const Model& model) const {
    Network network = makeGenerator(model, Random(model.card.seed), hardware_.device);
    expectedReturn(network, perceive(network, {torch::zeros({1, kCameraPixels}, hardware_.device)}));
    return network;
  }

  /// The actions' log-probabilities, and the values.
  std::pair<torch::Tensor, torch::Tensor> evaluate(const torch::Tensor& pictures) {
    Value percept;
    {
      const HalfPrecision halfPrecision(hardware_);
      percept.tensor =
          perceive(network_, {pictures.to(halfPrecision.type()).mul_(kPerShade)}).tensor.to(torch::kFloat);
    }
    return {actionLogits(network_, percept).tensor.log_softmax(1), expectedReturn(network_, percept)};
  }

  Experience gather(Random& random) {
    const torch::NoGradGuard noGradients;
    const int lanes = settings_.lanes;
    Experience seen{torch::empty({settings_.horizon + 1, lanes, kCameraPixels}, torch::kByte)};
    for (int lane = 0; lane < lanes; ++lane) env_.begin(lane, random);
    for (int time = 0; time <= settings_.horizon; ++time) {
      const torch::Tensor pictures = seen.pictures[time];
      for (int lane = 0; lane < lanes; ++lane)
        env_.look(lane, {pictures.data_ptr<std::uint8_t>() + lane * kCameraPixels, kCameraPixels});
      const auto [logs, values] = evaluate(pictures.to(hardware_.device));
      const torch::Tensor answers = torch::cat({logs.exp(), values.unsqueeze(1)}, 1).cpu();
      for (int lane = 0; lane < lanes; ++lane) {
        const std::span answer(answers.data_ptr<float>() + lane * answers.size(1), answers.size(1));
        seen.values.push_back(answer.back());
        if (time == settings_.horizon) continue;
        const int action = chooseAction(answer.first(kActions), random);
        seen.actions.push_back(action);
        seen.probabilities.push_back(answer[action]);
        if (seen.outcomes.emplace_back(env_.act(lane, action)).over) env_.begin(lane, random);
      }
    }
    return seen;
  }

  void learn(const Experience& seen, Random& random) {
    const auto onDevice = [&](const auto& values) { return torch::tensor(values).to(hardware_.device); };
    const torch::Tensor pictures = seen.pictures.flatten(0, 1).to(hardware_.device);
    const torch::Tensor actions = onDevice(seen.actions).unsqueeze(1);
    const torch::Tensor logsBefore = onDevice(seen.probabilities).clamp_min(1e-12).log();
    const torch::Tensor gains = onDevice(advantagesOf(seen.outcomes, seen.values, settings_));
    const torch::Tensor returns = gains + onDevice(seen.values).narrow(0, 0, gains.size(0));
    const torch::Tensor advantages = (gains - gains.mean()) / (gains.std() + 1e-8);

    std::vector<std::int64_t> order(seen.actions.size());
    std::iota(order.begin(), order.end(), 0);
    for (int epoch = 0; epoch < settings_.epochs; ++epoch) {
      random.shuffle(order);
      for (const torch::Tensor& some : onDevice(order).split(settings_.minibatch)) {
        const auto of = [&](const torch::Tensor& all) { return all.index_select(0, some); };
        const auto [logs, values] = evaluate(of(pictures));
        const torch::Tensor ratio = (logs.gather(1, of(actions)).squeeze(1) - of(logsBefore)).exp();
        const torch::Tensor advantage = of(advantages);
        const torch::Tensor gain =
            torch::min(ratio * advantage, ratio.clamp(1 - settings_.clip, 1 + settings_.clip) * advantage);
        const torch::Tensor entropy = -(logs.exp() * logs).sum(1);
        optimiser_.zero_grad();
        (kValueWeight * (values - of(returns)).square() - gain - settings_.entropyBonus * entropy)
            .mean()
            .backward();
        torch::nn::utils::clip_grad_norm_(network_.parameters(), kLargestGradient);
        optimiser_.step();
      }
    }
  }

  VecEnv& env_;
  PpoSettings settings_;
  Hardware hardware_;
  Network network_;
  torch::optim::Adam optimiser_;
};

}  // namespace

std::vector<float> advantagesOf(std::span<const VecEnv::Outcome> outcomes, std::span<const float> values,
                                const PpoSettings& settings) {
  std::vector<float> advantages(values.size());
  for (std::size_t now = outcomes.size(); now-- > 0;) {
    const std::size_t next = now + settings.lanes;
    const float future = outcomes[now].over ? 0 : values[next] + settings.lambda * advantages[next];
    advantages[now] = outcomes[now].reward + settings.discount * future - values[now];
  }
  advantages.resize(outcomes.size());
  return advantages;
}

std::unique_ptr<Trainer> makePpoTrainer(const Model& model, VecEnv& env, PpoSettings settings,
                                        Hardware hardware) {
  return std::make_unique<PpoTrainer>(model, env, settings, hardware);
}

}  // namespace tw
