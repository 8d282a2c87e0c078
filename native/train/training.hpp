// Training from a corpus to an ONNX file. This header keeps LibTorch out of its callers.
#pragma once

#include "native/io/library.hpp"

namespace tw {

/// The steps that a model trains for unless told otherwise.
int usualSteps(const Card& card);
bool needsUnplayableLevels(const Card& card);

struct Trained {
  std::string onnx;
  Scores scores;  // of raw samples from that file, as on its card
  double coreSeconds = 0;
};

/// Trains the model that the card's family, recipe, features, seed and steps describe, on one core.
/// It resumes from `checkpoint` if that exists and rewrites it every `checkpointSeconds`; the caller
/// removes it once the result is safe.
Trained train(const GameFolder& folder, const Corpus& corpus, const Card& card, const Path& checkpoint,
              double checkpointSeconds);

}  // namespace tw
