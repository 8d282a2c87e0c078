#pragma once

#include <torch/optim/optimizer.h>

#include "native/train/network.hpp"
#include "shared/corpus/corpus.hpp"
#include "shared/model/sampler.hpp"

namespace tw {

/// One way of training a network. A step depends only on the state below and its arguments, so a
/// run that is killed and resumed ends with the same weights as one that is not.
class Trainer {
 public:
  /// Everything that a checkpoint holds. The first network is the one that is written.
  struct State {
    std::vector<Network*> networks;
    std::vector<torch::optim::Optimizer*> optimisers;
    std::vector<std::span<float>> buffers;  // of a trainer that keeps its own weights
  };

  virtual ~Trainer() = default;
  virtual State state() = 0;
  /// Returns a few words on how it is going.
  virtual std::string step(int number, Random& random) = 0;

  // The generator or the policy, as it is now.
  virtual void run(const Model& model, Call& call);
  virtual std::string toOnnx(const Model& model, std::string_view gameDocument);
  /// The processor time that steps have taken on other threads than the caller's.
  virtual double helperSeconds() const { return 0; }
};

struct Hardware {
  torch::Device device = torch::kCPU;
  bool halves = true;  // convolve in bfloat16, if the processor has instructions for it
};

/// The model's card holds the settings. The model and the corpus must outlive the trainer.
std::unique_ptr<Trainer> makeGanTrainer(const Model& model, const Corpus& corpus, Hardware hardware);
std::unique_ptr<Trainer> makeLstmTrainer(const Model& model, const Corpus& corpus, Hardware hardware);
std::unique_ptr<Trainer> makeTextTrainer(const Model& model, const Corpus& corpus, Hardware hardware);

std::unique_ptr<Trainer> makePlannerTrainer(const Model& model, const Reference& corpus);

/// Of the calling thread.
double threadSeconds();

inline void setRate(torch::optim::Optimizer& optimiser, double rate) {
  optimiser.param_groups().front().options().set_lr(rate);
}

}  // namespace tw
