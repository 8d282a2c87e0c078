#include "shared/judge/expressive_range.hpp"

#include <algorithm>
#include <cmath>

namespace tw {
namespace {

ExpressiveRange::Axis fit(std::span<const Judged> levels, Measure measure) {
  constexpr int kBins = ExpressiveRange::kBins;
  std::vector<double> values;
  for (const Judged& level : levels) {
    if (const auto value = level.measure(measure)) values.push_back(*value);
  }
  if (values.empty()) return {measure};
  const auto [least, most] = std::ranges::minmax(values);
  // Whole numbers get whole steps, or some squares would catch more values than others.
  const bool whole = measure == Measure::kPathCost || measure == Measure::kFeatures;
  const double even = (most - least) / (kBins - 3);
  const double step = whole ? std::max(1.0, std::ceil(even)) : std::max(even, 1e-3);
  return {measure, std::max(0.0, least - 2 * step), step};
}

}  // namespace

ExpressiveRange::ExpressiveRange(std::span<const Judged> corpus, Measure x, Measure y)
    : x_(fit(corpus, x)), y_(fit(corpus, y)) {}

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
