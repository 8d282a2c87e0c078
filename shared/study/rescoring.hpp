#pragma once

#include "shared/study/results.hpp"

namespace tw {

/// Whether a run has only the scores of version 1, or lacks its solution spread.
bool hasOlderScores(const Run& run);

/// Gives such a run today's scores if it holds all its levels, and returns whether it did. The file does not
/// name its corpus, so the run stays as it is unless this one gives back the figures that are stored.
bool rescore(Run& run, const Reference& corpus);

}  // namespace tw
