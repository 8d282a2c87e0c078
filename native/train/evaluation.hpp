#pragma once

#include "native/onnx/runtime.hpp"

namespace tw {

/// The raw samples whose scores are on a model's card.
constexpr int kCardSamples = 3000;
constexpr std::uint32_t kCardSeed = 1000;

struct Evaluation {
  std::vector<Sample> samples;
  Scores scores;
};

/// SampleCache raw samples and scores them, a few at a time. `scored` is called after each.
Evaluation evaluate(const Generator& generator, const Reference& corpus, std::uint32_t seed, int count,
                    const std::function<void()>& scored);

}  // namespace tw
