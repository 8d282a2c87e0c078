// Results at their shortest, for links. The scores' names stand once, under "scoreNames", and each run's
// scores are a row: the number of samples, then a value for each name. A rate is its hits, in brackets.
#pragma once

#include "shared/study/results.hpp"

namespace tw {

/// What compactResultsText holds. parseResults reads it.
std::string resultsTextForLink(const Results& results);
/// The document with its rows written out by name again.
std::string withNamedScores(const Field& root);

}  // namespace tw
