#include "shared/judge/expressive_range.hpp"

#include <algorithm>
#include <cmath>

namespace tw {
namespace {

/// The least and the most; both 0 if no level has the measure.
std::pair<double, double> extentOf(std::span<const std::span<const Judged>> sets, Measure measure) {
  double least = HUGE_VAL;
  double most = 0;
  for (const auto levels : sets) {
    for (const Judged& level : levels) {
      const std::optional<double> value = level.measure(measure);
      if (value) std::tie(least, most) = std::pair(std::min(least, *value), std::max(most, *value));
    }
  }
  return {std::min(least, most), most};
}

ExpressiveRange::Axis covering(std::span<const std::span<const Judged>> sets, Measure measure) {
  const auto [least, most] = extentOf(sets, measure);
  // Whole numbers get whole steps, or some squares would catch more values than others.
  for (double power = isWhole(measure) ? 1 : 0.001;; power *= 10) {
    for (const int digit : {1, 2, 3, 4, 5, 6, 8}) {
      const double step = digit * power;
      const ExpressiveRange::Axis axis{measure, std::floor(least / step) * step, step};
      if (most < axis.most()) return axis;
    }
  }
}

}  // namespace

ExpressiveRange::ExpressiveRange(std::span<const std::span<const Judged>> sets, Measure x, Measure y)
    : x_(covering(sets, x)), y_(covering(sets, y)) {}

ExpressiveRange ExpressiveRange::ofFirstRelease(std::span<const Judged> corpus, Measure x, Measure y) {
  const auto fit = [&](Measure measure) {
    const auto [least, most] = extentOf({&corpus, 1}, measure);
    const double even = (most - least) / (kBins - 3);
    const double step = isWhole(measure) ? std::max(1.0, std::ceil(even)) : std::max(even, 1e-3);
    return Axis{measure, std::max(0.0, least - 2 * step), step};
  };
  return {fit(x), fit(y)};
}

std::optional<int> ExpressiveRange::binOf(const Judged& level) const {
  int bin = 0;
  for (const Axis* axis : {&y_, &x_}) {
    const auto value = level.measure(axis->measure);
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
