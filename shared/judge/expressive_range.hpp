#pragma once

#include "shared/judge/measures.hpp"

namespace tw {

/// Levels counted in a grid over two measures. Plots that are compared share one of these.
class ExpressiveRange {
 public:
  static constexpr int kBins = 16;
  using Counts = std::array<int, std::size_t{kBins} * kBins>;

  struct Axis {
    Measure measure;
    double least = 0;
    double step = 1;

    double most() const { return least + kBins * step; }
  };

  /// With round axes that cover every level of every set.
  ExpressiveRange(std::span<const std::span<const Judged>> sets, Measure x, Measure y);
  /// The grid whose squares links of release 0.1 name. It fits the corpus alone.
  static ExpressiveRange ofFirstRelease(std::span<const Judged> corpus, Measure x, Measure y);

  const Axis& x() const { return x_; }
  const Axis& y() const { return y_; }
  /// row * kBins + column, with row 0 at the bottom; nothing if the level lacks a measure.
  std::optional<int> binOf(const Judged& level) const;
  Counts count(std::span<const Judged> levels) const;

 private:
  ExpressiveRange(Axis x, Axis y) : x_(x), y_(y) {}

  Axis x_;
  Axis y_;
};

/// Whether a measure takes whole values only.
constexpr bool isWhole(Measure measure) {
  return measure == Measure::kPathCost || measure == Measure::kFeatures;
}

}  // namespace tw
