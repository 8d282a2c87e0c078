#include "shared/study/rescoring.hpp"

#include <cmath>

namespace tw {
namespace {

/// As near as a file keeps them.
bool agree(std::optional<double> a, std::optional<double> b) {
  return a && b ? std::abs(*a - *b) < 1e-5 : a == b;
}

}  // namespace

bool hasOlderScores(const Run& run) {
  const Scores& scores = run.scores;
  return run.ticks.empty() && (scores.rates.intact.count == 0 || (scores.spread && !scores.solutionSpread));
}

bool rescore(Run& run, const Reference& corpus) {
  if (!hasOlderScores(run) || run.levels.empty() || run.scores.distinct.count > kMostLevelsKept) return false;
  std::vector<Sample> samples;
  try {
    samples = readSamples(unpackLevels(run.levels), corpus.game().alphabet(), "the stored levels");
  } catch (const InputError&) {
    return false;  // they are of another game with this name
  }
  Scores now = corpus.score(samples);
  const Scores& stored = run.scores;
  const bool same = now.rates.usable == stored.rates.usable && now.rates.playable == stored.rates.playable &&
                    now.rates.wellFormed == stored.rates.wellFormed && now.copies == stored.copies &&
                    agree(now.patternKl, stored.patternKl) && agree(now.pathRatio, stored.pathRatio);
  if (same) run.scores = std::move(now);
  return same;
}

}  // namespace tw
