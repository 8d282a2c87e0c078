// A simulated player who knows the way, but presses late and aims badly.
#pragma once

#include "shared/sim/simulation.hpp"

namespace tw {

struct Clumsiness {
  int runs = 32;
  std::uint64_t seed = 0;
  int percent = 100;  // of the usual errors
};

/// The share of runs in real time that end in death, or get nowhere. `solution` is the way that they try.
double failureRate(const Game& game, const Level& level, std::span<const Move> solution,
                   Clumsiness clumsiness = {});

}  // namespace tw
