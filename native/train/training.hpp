// Training from a corpus to an ONNX file. This header keeps LibTorch out of its callers.
#pragma once

#include "native/io/library.hpp"
#include "native/io/progress.hpp"

namespace tw {

/// The steps that a model trains for unless told otherwise.
int usualSteps(const Card& card);
/// Refuses a GAN for a feature count that the corpus does not have.
void checkTrainable(const Game& game, const Card& card);
bool needsUnplayableLevels(const Card& card);

struct Trained {
  std::string onnx;
  Scores scores;  // of raw samples from that file, as on its card
  double coreSeconds = 0;
};

/// Training resumes from the file if it exists. The caller removes it once the result is safe.
struct Checkpointing {
  Path file;
  double everySeconds = 15;
};

/// Trains the model that the card's family, recipe, features, seed and steps describe, on one core.
Trained train(const GameFolder& folder, const Corpus& corpus, const Card& card,
              const Checkpointing& checkpoints, Progress& progress);

}  // namespace tw
