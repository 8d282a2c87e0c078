#include "shared/score/expressive_range.hpp"

#include <algorithm>
#include <cmath>

namespace tw {
namespace {

/// The least and the most; both 0 if no level has the measure.
std::pair<double, double> extentOf(std::span<const std::span<const Judged>> sets, int measure) {
  double least = HUGE_VAL;
  double most = 0;
  for (const auto levels : sets) {
    for (const Judged& level : levels) {
      const std::optional<double> value = level.measures[measure];
      if (value) std::tie(least, most) = std::pair(std::min(least, *value), std::max(most, *value));
    }
  }
  return {std::min(least, most), most};
}

ExpressiveRange::Axis covering(const Game& game, std::span<const std::span<const Judged>> sets, int measure) {
  const bool whole = game.measures[measure].isWhole();
  const auto [least, most] = extentOf(sets, measure);
  // Whole numbers get whole steps, or some squares would catch more values than others.
  for (double power = whole ? 1 : 0.001;; power *= 10) {
    for (const int digit : {1, 2, 3, 4, 5, 6, 8}) {
      const double step = digit * power;
      ExpressiveRange::Axis axis{measure, game.measures[measure].label(), whole,
                                 std::floor(least / step) * step, step};
      if (most < axis.most()) return axis;
    }
  }
}

}  // namespace

ExpressiveRange::ExpressiveRange(const Game& game, std::span<const std::span<const Judged>> sets, int x,
                                 int y)
    : x_(covering(game, sets, x)), y_(covering(game, sets, y)) {}

ExpressiveRange ExpressiveRange::ofFirstRelease(const Game& game, std::span<const Judged> corpus, int x,
                                                int y) {
  const auto fit = [&](int measure) {
    const bool whole = game.measures[measure].isWhole();
    const auto [least, most] = extentOf({&corpus, 1}, measure);
    const double even = (most - least) / (kBins - 3);
    const double step = whole ? std::max(1.0, std::ceil(even)) : std::max(even, 1e-3);
    return Axis{measure, game.measures[measure].label(), whole, std::max(0.0, least - 2 * step), step};
  };
  return {fit(x), fit(y)};
}

std::optional<int> ExpressiveRange::binOf(const Judged& level) const {
  int bin = 0;
  for (const Axis* axis : {&y_, &x_}) {
    const auto value = level.measures[axis->measure];
    if (!value) return std::nullopt;
    bin = bin * kBins + static_cast<int>(std::clamp((*value - axis->least) / axis->step, 0.0, kBins - 1.0));
  }
  return bin;
}

ExpressiveRange::Counts ExpressiveRange::count(std::span<const Judged> levels) const {
  Counts counts{};
  for (const Judged& level : levels) {
    if (const auto bin = binOf(level)) ++counts[*bin];
  }
  return counts;
}

}  // namespace tw
