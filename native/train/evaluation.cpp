#include "native/train/evaluation.hpp"

#include <algorithm>

#include "native/io/parallel.hpp"

namespace tw {

Evaluation evaluate(const Generator& generator, const Reference& corpus, Request request, int count,
                    const std::function<void()>& scored) {
  request.raw = true;
  const int atOnce = 2 * coreCount() * batchSize(generator.model(), request);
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
