#include "shared/study/estimate.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <numeric>

#include "shared/base/random.hpp"

namespace tw {
namespace {

enum Purpose : std::uint8_t { kTestLevels, kOwnLevels, kSeeds };

/// The 97.5th percentile of Student's t.
double studentT(std::size_t degrees) {
  constexpr std::array kFirst{12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306};
  const auto n = static_cast<double>(degrees);
  return degrees <= kFirst.size() ? kFirst[degrees - 1] : kNormal95 + 2.372 / n + 2.823 / (n * n);
}

/// The hits among levels drawn again from a rate's, by inverting the binomial distribution. Unlike drawing
/// each level, that costs the same for any count.
class Binomial {
 public:
  explicit Binomial(const Rate& rate) : least_(rate.hits) {
    constexpr double kNegligible = 1e-9;
    const auto n = static_cast<double>(rate.count);
    const double p = rate.share();
    // The ratio of the chances of k + 1 and of k hits.
    const auto rise = [&](std::int64_t k) {
      return (n - static_cast<double>(k)) * p / (static_cast<double>(k + 1) * (1 - p));
    };
    std::deque<double> weights{1};
    if (p > 0 && p < 1) {
      for (std::int64_t k = rate.hits; k < rate.count && weights.back() > kNegligible; ++k)
        weights.push_back(weights.back() * rise(k));
      while (least_ > 0 && weights.front() > kNegligible)
        weights.push_front(weights.front() / rise(--least_));
    }
    std::partial_sum(weights.begin(), weights.end(), std::back_inserter(cumulative_));
  }

  std::int64_t operator()(Random& random) const {
    const auto found = std::ranges::upper_bound(cumulative_, cumulative_.back() * random.uniform());
    return least_ + (found - cumulative_.begin());
  }

 private:
  std::int64_t least_;
  std::vector<double> cumulative_;
};

}  // namespace

Interval Estimate::interval() const {
  std::vector<double> sorted = resampled;
  const auto low = sorted.begin() + kResamples / 40;
  const auto high = sorted.end() - 1 - kResamples / 40;
  std::nth_element(sorted.begin(), low, sorted.end());
  std::nth_element(low + 1, high, sorted.end());
  return {*low, *high};
}

bool Estimate::clearOfZero() const {
  constexpr double kRounding = 1e-9;
  const auto [low, high] = interval();
  return coversSeeds && (low > kRounding || high < -kRounding);
}

Estimate operator-(Estimate a, const Estimate& b) {
  a.value -= b.value;
  std::ranges::transform(a.resampled, b.resampled, a.resampled.begin(), std::minus());
  a.coversSeeds &= b.coversSeeds;
  return a;
}

Estimate withSeeds(Estimate overLevels, std::span<const int> seeds, std::span<const double> bySeed) {
  overLevels.coversSeeds = seeds.size() > 1;
  if (!overLevels.coversSeeds) return overLevels;
  // In the order of the seeds, so that arms which list them differently are still paired.
  std::vector<std::pair<int, double>> runs;
  for (std::size_t i = 0; i < seeds.size(); ++i) runs.emplace_back(seeds[i], bySeed[i]);
  std::ranges::sort(runs);
  std::uint64_t stream = 0;
  for (const auto& run : runs) stream = Random(stream, run.first).next();

  const auto n = static_cast<double>(runs.size());
  const double mean = std::accumulate(bySeed.begin(), bySeed.end(), 0.0) / n;
  const double widening = studentT(runs.size() - 1) / kNormal95 * std::sqrt(n / (n - 1));
  Random random(kSeeds, stream);
  for (double& value : overLevels.resampled) {
    double sum = 0;
    for (std::size_t i = 0; i < runs.size(); ++i) sum += runs[random.below(std::ssize(runs))].second;
    value += widening * (sum / n - mean);
  }
  return overLevels;
}

Estimate estimateRate(std::span<const int> seeds, std::span<const Rate> bySeed, std::uint64_t stream) {
  Rate pooled;
  std::vector<double> shares;
  for (const Rate& rate : bySeed) {
    pooled += rate;
    shares.push_back(rate.share());
  }
  const Binomial hits(pooled);
  Random random(kOwnLevels, stream);
  Estimate estimate{pooled.share(), std::vector<double>(kResamples)};
  for (double& share : estimate.resampled) share = Rate{hits(random), pooled.count}.share();
  return withSeeds(std::move(estimate), seeds, shares);
}

std::vector<int> resampleLevels(std::size_t levels, int resample) {
  std::vector<int> draws(levels);
  Random random(kTestLevels, resample);
  for (std::size_t i = 0; i < levels; ++i) ++draws[random.below(std::ssize(draws))];
  return draws;
}

Interval shareInterval(const Estimate& share, const Rate& levels) {
  const Interval resampled = share.interval();
  const Interval wilson = levels.interval();
  return {std::clamp(resampled.low, 0.0, wilson.low), std::clamp(resampled.high, wilson.high, 1.0)};
}

}  // namespace tw
