#include "shared/judge/rates.hpp"

#include <algorithm>
#include <cmath>

#include "shared/base/text.hpp"

namespace tw {

Interval Rate::interval() const {
  if (count == 0) return {};
  constexpr double kZ = 1.959964;
  const auto n = static_cast<double>(count);
  const double centre = (static_cast<double>(hits) + kZ * kZ / 2) / (n + kZ * kZ);
  const double half = kZ * std::sqrt(n * share() * (1 - share()) + kZ * kZ / 4) / (n + kZ * kZ);
  return {std::max(0.0, centre - half), std::min(1.0, centre + half)};
}

std::string describe(const Interval& interval) {
  return text(fixed(100 * interval.low, 1), "–", percent(interval.high));
}

std::string describe(const Rate& rate) {
  return text(percent(rate.share()), " (", grouped(rate.hits), " of ", grouped(rate.count), "; ",
              describe(rate.interval()), ')');
}

std::string_view label(const Assessment& assessment) {
  if (!assessment.verdict.playable()) return label(assessment.verdict.outcome);
  if (!assessment.correct) return "wrong count";
  return assessment.wellFormed ? "usable" : "ill-formed";
}

Assessment Assessor::operator()(const Sample& sample) {
  const Verdict verdict = judge_(sample.level);
  return {verdict, !sample.asked || *sample.asked == verdict.features,
          isWellFormed(*game_, rules_, sample.level)};
}

void Rates::add(const Assessment& assessment) {
  playable.add(assessment.verdict.playable());
  correct.add(assessment.correct);
  wellFormed.add(assessment.wellFormed);
  playableAndCorrect.add(assessment.verdict.playable() && assessment.correct);
  usable.add(assessment.usable());
}

}  // namespace tw
