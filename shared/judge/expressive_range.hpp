#pragma once

#include "shared/judge/measures.hpp"

namespace tw {

/// Levels counted in a grid over two measures. The axes fit the corpus, with a margin, and a level
/// beyond them counts in the nearest square, so that plots of different generators can be compared.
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

  ExpressiveRange(std::span<const Judged> corpus, Measure x, Measure y);

  const Axis& x() const { return x_; }
  const Axis& y() const { return y_; }
  /// row * kBins + column, with row 0 at the bottom; nothing if the level lacks a measure.
  std::optional<int> binOf(const Judged& level) const;
  Counts count(std::span<const Judged> levels) const;

 private:
  Axis x_;
  Axis y_;
};

}  // namespace tw
