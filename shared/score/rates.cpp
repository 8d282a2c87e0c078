#include "shared/score/rates.hpp"

#include <algorithm>
#include <cmath>

#include "shared/base/text.hpp"
#include "shared/judge/targets.hpp"

namespace tw {

Interval Rate::interval() const {
  if (count == 0) return {};
  constexpr double kZ = kNormal95;
  const auto n = static_cast<double>(count);
  const double centre = (static_cast<double>(hits) + kZ * kZ / 2) / (n + kZ * kZ);
  const double half = kZ * std::sqrt(n * share() * (1 - share()) + kZ * kZ / 4) / (n + kZ * kZ);
  return {std::max(0.0, centre - half), std::min(1.0, centre + half)};
}

std::string describe(const Interval& interval) {
  return text(fixed(100 * interval.low, 1), "–", percent(interval.high));
}

std::string describe(const Rate& rate) {
  if (rate.count == 0) return "not measured";
  return text(percent(rate.share()), " (", grouped(rate.hits), " of ", grouped(rate.count), "; ",
              describe(rate.interval()), ')');
}

std::string_view label(const Assessment& assessment) {
  if (!assessment.verdict.playable()) return label(assessment.verdict.outcome);
  if (!assessment.correct) return assessment.missed.empty() ? "wrong count" : "off target";
  if (!assessment.intact) return "broken";
  return assessment.wellFormed ? "usable" : "other style";
}

std::string describeMisfits(const Game& game, const Assessment& assessment) {
  if (assessment.misfits.empty()) return {};
  const Misfit& first = assessment.misfits.front();
  const std::int64_t others = std::ssize(assessment.misfits) - 1;
  return text(assessment.intact ? "Nothing is broken, but the corpus never has " : "A structure is broken: ",
              describe(game, first), ", at ", describe(first.at),
              others == 0 ? "" : text(" (and ", counted(others, "other kind"), ')'), '.');
}

Assessment Assessor::operator()(const Sample& sample) {
  const Verdict verdict = judge_(sample.level);
  Assessment assessment{verdict, !sample.asked || *sample.asked == verdict.features};
  if (!sample.targets.empty()) {
    if (sample.targets != lastAsked_) targets_ = readTargets(*game_, sample.targets, "a level's request");
    lastAsked_ = sample.targets;
    assessment.targeted = judge_.measure(sample.level, targets_);
    for (const Limit& target : targets_) {
      if (missOf(*game_, {target}, assessment.targeted) > 0) assessment.missed.push_back(target.measure);
    }
    assessment.correct &= assessment.missed.empty();
  }
  assessment.wellFormed = isWellFormed(*game_, rules_, sample.level);
  assessment.intact = assessment.wellFormed || isWellFormed(*game_, structures_, sample.level);
  if (!assessment.wellFormed)
    assessment.misfits = misfitsOf(*game_, assessment.intact ? rules_ : structures_, sample.level);
  return assessment;
}

void Rates::add(const Assessment& assessment) {
  playable.add(assessment.verdict.playable());
  correct.add(assessment.correct);
  wellFormed.add(assessment.wellFormed);
  playableAndCorrect.add(assessment.verdict.playable() && assessment.correct);
  usable.add(assessment.usable());
  intact.add(assessment.intact);
  sound.add(assessment.sound());
}

}  // namespace tw
