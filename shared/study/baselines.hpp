// The two players that are not trained, beside which agents are measured and raced.
#pragma once

#include "shared/model/rollout.hpp"
#include "shared/study/results.hpp"

namespace tw {

struct Baseline {
  std::string_view name;  // in links, and as the recipe of its arm
  std::string_view label;
  Recording (*play)(const Game& game, const Level& level);
};

/// The search treats nearly equal states as one, so its run is quick but not proved the quickest.
inline constexpr std::array kBaselines{Baseline{kRunAndJumpArm, "Hold right and jump", runAndJump},
                                       Baseline{kSearchArm, "Approximate A* search", fastestRun}};

/// Null for any other name, such as an agent's.
constexpr const Baseline* findBaseline(std::string_view name) {
  for (const Baseline& baseline : kBaselines) {
    if (baseline.name == name) return &baseline;
  }
  return nullptr;
}

}  // namespace tw
