#include "shared/study/cells.hpp"

#include <algorithm>
#include <cmath>

namespace tw {

std::vector<std::vector<int>> splitBy(std::span<const int> arms, const std::function<std::string(int)>& key) {
  std::vector<std::vector<int>> parts;
  std::map<std::string, std::size_t> partOf;
  for (const int arm : arms) {
    const auto [part, added] = partOf.try_emplace(key(arm), parts.size());
    (added ? parts.emplace_back() : parts[part->second]).push_back(arm);
  }
  return parts;
}

std::vector<std::vector<int>> splitByGame(const Results& results, std::span<const int> arms) {
  return splitBy(arms, [&](int arm) { return results.arms[arm].game; });
}

PooledRate::PooledRate(const Results& results, std::span<const int> arms, RateOf rateOf)
    : arms_(arms.begin(), arms.end()) {
  // Arms with the same seeds are one repeat for each seed. Otherwise each run is a repeat of its own.
  const bool sameSeeds = std::ranges::all_of(
      arms, [&](int arm) { return results.arms[arm].seeds() == results.arms[arms.front()].seeds(); });
  for (const int arm : arms) {
    std::size_t repeat = sameSeeds ? 0 : seeds_.size();
    for (const Run& run : results.arms[arm].runs) {
      if (repeat == seeds_.size()) {
        seeds_.push_back(run.seed);
        bySeed_.emplace_back();
      }
      const Rate rate = rateOf(run.scores);
      bySeed_[repeat++] += rate;
      all_ += rate;
      measured_ &= rate.count > 0;
    }
  }
}

Estimate PooledRate::estimate() const { return estimateRate(seeds_, bySeed_, arms_.front()); }

Cell PooledRate::cell() const {
  if (!measured_) return {};
  const bool several = seeds_.size() > 1;
  const Interval interval = several ? shareInterval(estimate(), all_) : all_.interval();
  return {.value = percent(all_.share()),
          .detail = text(grouped(all_.hits), " of ", grouped(all_.count), "; ", describe(interval), "; ",
                         counted(std::ssize(seeds_), "seed")),
          .rate = all_,
          .interval = interval,
          .arm = arms_.size() == 1 ? std::optional(arms_.front()) : std::nullopt};
}

Cell PooledRate::against(const PooledRate& other) const {
  return measured_ && other.measured_ ? differenceCell(estimate() - other.estimate(), kPoints) : Cell{};
}

std::string PooledRate::bySeed() const {
  std::vector<std::string> each;
  for (const Rate& rate : bySeed_) each.push_back(percent(rate.share()));
  return join(each, ", ");
}

Cell meanCell(const Results& results, std::span<const int> arms, std::optional<double> Scores::* score) {
  std::vector<std::string> each;
  double sum = 0;
  for (const int arm : arms) {
    for (const Run& run : results.arms[arm].runs) {
      if (const std::optional<double> value = run.scores.*score) {
        sum += *value;
        each.push_back(fixed(*value, 2));
      }
    }
  }
  if (each.empty()) return {};
  return {describe(sum / static_cast<double>(each.size())), each.size() > 1 ? join(each, ", ") : ""};
}

Cell differenceCell(const Estimate& difference, const Unit& unit) {
  const auto withSign = [&](double value) {
    const std::string digits = fixed(std::abs(value) * unit.scale, unit.decimals);
    const bool zero = digits.find_first_not_of("0.") == std::string::npos;
    return text(zero ? "" : (value < 0 ? "−" : "+"), digits);
  };
  Cell cell{text(withSign(difference.value), unit.name), "one seed cannot tell"};
  if (!difference.coversSeeds) return cell;
  const auto [low, high] = difference.interval();
  cell.detail = text(withSign(low), " to ", withSign(high), "; ",
                     difference.clearOfZero() ? (low > 0 ? unit.more : unit.less) : "no clear difference");
  return cell;
}

}  // namespace tw
