#pragma once

#include "shared/study/results.hpp"

namespace tw {

/// Gives today's scores to the runs of version 1 that hold all their levels and were scored against a
/// built-in corpus. Says on standard error how many keep their older scores.
void rescoreBuiltInGames(Results& results);

}  // namespace tw
