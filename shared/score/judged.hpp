#pragma once

#include "shared/score/scores.hpp"

namespace tw {

/// A level with all that is known of it.
struct Judged {
  Sample sample;
  Assessment assessment;
  Measurements measures;
};

inline Judged judged(Assessor& assess, Sample sample) {
  Assessment assessment = assess(sample);
  Measurements measures = assess.judge().measure(sample.level);
  return {std::move(sample), std::move(assessment), std::move(measures)};
}

}  // namespace tw
