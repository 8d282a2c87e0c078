#pragma once

#include "shared/score/judged.hpp"

namespace tw {

/// Levels counted in a grid over two measures. Plots that are compared share one of these.
class ExpressiveRange {
 public:
  static constexpr int kBins = 16;
  using Counts = std::array<int, std::size_t{kBins} * kBins>;

  struct Axis {
    int measure = 0;  // among the game's
    std::string label;
    bool whole = false;
    double least = 0;
    double step = 1;

    double most() const { return least + kBins * step; }
  };

  /// With round axes that cover every level of every set.
  ExpressiveRange(const Game& game, std::span<const std::span<const Judged>> sets, int x, int y);
  /// The grid whose squares links of release 0.1 name. It fits the corpus alone.
  static ExpressiveRange ofFirstRelease(const Game& game, std::span<const Judged> corpus, int x, int y);

  const Axis& x() const { return x_; }
  const Axis& y() const { return y_; }
  /// row * kBins + column, with row 0 at the bottom; nothing if the level lacks a measure.
  std::optional<int> binOf(const Judged& level) const;
  Counts count(std::span<const Judged> levels) const;

 private:
  ExpressiveRange(Axis x, Axis y) : x_(std::move(x)), y_(std::move(y)) {}

  Axis x_;
  Axis y_;
};

}  // namespace tw
