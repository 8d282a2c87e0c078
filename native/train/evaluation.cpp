#include "native/train/evaluation.hpp"

#include <algorithm>

#include "native/io/parallel.hpp"

namespace tw {

Evaluation evaluate(const Generator& generator, const Reference& corpus, std::uint32_t seed, int count,
                    const std::function<void()>& scored) {
  const Request request{.seed = seed, .raw = true};
  const int atOnce = 2 * coreCount() * batchSize(corpus.game(), request);
  Evaluation evaluation;
  evaluation.samples.reserve(count);  // the scorer points into them
  Scorer scorer(corpus);
  for (int first = 0; first < count; first += atOnce) {
    for (Sample& sample : generator.generate(request, first, std::min(atOnce, count - first))) {
      scorer.add(evaluation.samples.emplace_back(std::move(sample)));
      scored();
    }
  }
  evaluation.scores = scorer.scores();
  return evaluation;
}

}  // namespace tw
