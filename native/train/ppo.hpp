// Proximal policy optimisation, from camera pictures.
#pragma once

#include "native/train/trainer.hpp"

namespace tw {

/// Episodes that run side by side, one in each lane.
class VecEnv {
 public:
  struct Outcome {
    float reward = 0;
    bool over = false;
  };

  virtual ~VecEnv() = default;
  virtual void begin(int lane, Random& random) = 0;
  virtual void look(int lane, std::span<std::uint8_t> pixels) const = 0;
  virtual Outcome act(int lane, int action) = 0;
};

struct PpoSettings {
  int updates = 1;
  int lanes = 32;
  /// Every update begins new episodes, so that a checkpoint need hold none. This is enough to finish one.
  int horizon = 125;
  int epochs = 3;
  int minibatch = 250;
  double rate = 1e-3;  // falls to 0
  double clip = 0.2;
  double entropyBonus = 0.005;
  float discount = 0.99F;
  float lambda = 0.95F;

  int decisionsPerUpdate() const { return lanes * horizon; }
};

/// Generalised advantage estimates for decisions laid out step by step, lane within step. `values` has
/// one step more than `outcomes`.
std::vector<float> advantagesOf(std::span<const VecEnv::Outcome> outcomes, std::span<const float> values,
                                const PpoSettings& settings);

/// The model and the arena must outlive the trainer.
std::unique_ptr<Trainer> makePpoTrainer(const Model& model, VecEnv& env, PpoSettings settings,
                                        Hardware hardware);

}  // namespace tw
