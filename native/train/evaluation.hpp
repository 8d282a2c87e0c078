#pragma once

#include "native/onnx/runtime.hpp"

namespace tw {

/// The raw samples whose scores are on a model's card.
constexpr int kCardSamples = 3000;
constexpr std::uint32_t kCardSeed = 1000;

/// A planner is scored twice: on its usual samples, and on random requests.
inline int cardSamplesOf(const Card& card) {
  return (card.family == Family::kPlanner ? 2 : 1) * kCardSamples;
}

struct Evaluation {
  std::vector<Sample> samples;
  Scores scores;
};

/// Draws raw samples and scores them, a few at a time. `scored` is called after each.
Evaluation evaluate(const Generator& generator, const Reference& corpus, Request request, int count,
                    const std::function<void()>& scored);

}  // namespace tw
