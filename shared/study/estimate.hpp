// How far a figure could move if the experiment were repeated with other training seeds and other levels.
// It is a bootstrap of both at once, from fixed seeds and with portable arithmetic alone.
#pragma once

#include <span>
#include <vector>

#include "shared/score/rates.hpp"

namespace tw {

constexpr int kResamples = 2000;

struct Estimate {
  double value = 0;
  std::vector<double> resampled;  // kResamples of them
  /// False with one trained model, which says nothing of how the next seed would do.
  bool coversSeeds = true;

  /// The middle 95%.
  Interval interval() const;
  /// Whether repeats can be expected to stay on this side of 0.
  bool clearOfZero() const;
};

/// The paired difference: each resample has the same seeds on both sides if the two have the same seeds, and
/// the same levels if they were tested on the same.
Estimate operator-(Estimate a, const Estimate& b);

/// Adds the seeds' part to `overLevels`, which holds the mean over the seeds on each resample of the levels.
/// A plain bootstrap of a few seeds never leaves their range and is far too narrow, so this part is widened
/// as Student's t is against the normal distribution.
Estimate withSeeds(Estimate overLevels, std::span<const int> seeds, std::span<const double> bySeed);

/// The rate of a generator's samples, which are its own: estimates of different streams are independent.
Estimate estimateRate(std::span<const int> seeds, std::span<const Rate> bySeed, std::uint64_t stream);

/// How often each of a test's levels is drawn in one resample. It is the same for all who sat that test.
std::vector<int> resampleLevels(std::size_t levels, int resample);

/// A share's interval, kept between 0 and 1 and no narrower than the Wilson interval of `levels`. Without
/// that, a test that nobody failed would seem to leave no doubt.
Interval shareInterval(const Estimate& share, const Rate& levels);

}  // namespace tw
