// The parts that the tables of results have in common.
#pragma once

#include "shared/study/estimate.hpp"
#include "shared/study/result_tables.hpp"

namespace tw {

constexpr std::string_view kIntervalsNote =
    "Ranges are 95% intervals over seeds and levels together; with one seed, over levels alone.";
constexpr std::string_view kDifferencesNote =
    "A difference is clear only if the 95% interval of the paired difference leaves out 0.";

/// Splits arms by a key, in the order in which the keys first come.
std::vector<std::vector<int>> splitBy(std::span<const int> arms, const std::function<std::string(int)>& key);
std::vector<std::vector<int>> splitByGame(const Results& results, std::span<const int> arms);

using RateOf = Rate (*)(const Scores&);

/// One rate of some generators' samples, taken together.
class PooledRate {
 public:
  PooledRate(const Results& results, std::span<const int> arms, RateOf rateOf);

  /// False if a run lacks it.
  bool measured() const { return measured_; }
  Cell cell() const;
  /// By how many points it is above another.
  Cell against(const PooledRate& other) const;
  /// "94.4%, 92.6%, 94.8%".
  std::string bySeed() const;

 private:
  Estimate estimate() const;

  std::vector<int> arms_;
  std::vector<int> seeds_;
  std::vector<Rate> bySeed_;
  Rate all_;
  bool measured_ = true;
};

/// The mean of a score over the runs that have it, with each run's as the detail. Empty if none has.
Cell meanCell(const Results& results, std::span<const int> arms, std::optional<double> Scores::* score);

/// How a figure is written.
struct Unit {
  double scale;
  int decimals;
  std::string_view name;
  std::string_view more;  // the words for a clear difference
  std::string_view less;
};
constexpr Unit kPoints{100, 1, " points", "clearly higher", "clearly lower"};

/// "+4.3 points", with "+1.9 to +6.8; clearly higher".
Cell differenceCell(const Estimate& difference, const Unit& unit);

}  // namespace tw
