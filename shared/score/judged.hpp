#pragma once

#include "shared/score/scores.hpp"

namespace tw {

/// A level with all that is known of it.
struct Judged {
  Sample sample;
  Assessment assessment;
  Measurements measures;
};

/// Of its measures, only those that are `wanted` or that it has a target for are taken.
inline Judged judged(Assessor& assess, Sample sample, const Targets& wanted) {
  Assessment assessment = assess(sample);
  Measurements measures = assess.judge().measure(sample.level, wanted);
  for (std::size_t i = 0; i < assessment.targeted.size(); ++i)
    measures[i] = measures[i] ? measures[i] : assessment.targeted[i];
  return {std::move(sample), std::move(assessment), std::move(measures)};
}

}  // namespace tw
