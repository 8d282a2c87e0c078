#pragma once

#include <torch/optim/optimizer.h>

#include "native/train/network.hpp"
#include "shared/corpus/corpus.hpp"

namespace tw {

/// One way of training a generator. A step depends only on the state below and its arguments, so a
/// run that is killed and resumed ends with the same weights as one that is not.
class Trainer {
 public:
  /// Everything that a checkpoint holds. The generator is the first network.
  struct State {
    std::vector<Network*> networks;
    std::vector<torch::optim::Optimizer*> optimisers;
  };

  virtual ~Trainer() = default;
  virtual State state() = 0;
  /// Returns a few words on how it is going.
  virtual std::string step(int number, Random& random) = 0;
};

/// The model's card holds the settings. The model and the corpus must outlive the trainer.
std::unique_ptr<Trainer> makeGanTrainer(const Model& model, const Corpus& corpus);
std::unique_ptr<Trainer> makeLstmTrainer(const Model& model, const Corpus& corpus);

inline void setRate(torch::optim::Optimizer& optimiser, double rate) {
  optimiser.param_groups().front().options().set_lr(rate);
}

}  // namespace tw
