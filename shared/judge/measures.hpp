// The numbers by which single levels are sorted and plotted.
#pragma once

#include "shared/judge/scores.hpp"

namespace tw {

enum class Measure : std::uint8_t { kPathCost, kDensity, kLinearity, kLeniency, kFeatures };
constexpr std::array<std::string_view, 5> kMeasureNames{"path cost", "density", "linearity", "leniency",
                                                        "features"};

/// A level with all that is known of it.
struct Judged {
  Sample sample;
  Assessment assessment;
  Shape shape;

  /// An unplayable level has no path cost.
  std::optional<double> measure(Measure which) const {
    switch (which) {
      case Measure::kPathCost:
        return assessment.verdict.playable() ? std::optional<double>(assessment.verdict.pathCost)
                                             : std::nullopt;
      case Measure::kDensity:
        return shape.density;
      case Measure::kLinearity:
        return shape.linearity;
      case Measure::kLeniency:
        return shape.leniency;
      case Measure::kFeatures:
        break;
    }
    return assessment.verdict.features;
  }
};

}  // namespace tw
