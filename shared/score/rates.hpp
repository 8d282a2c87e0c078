// How often a generator's levels are playable, correct, intact and well-formed, alone and together.
#pragma once

#include "shared/judge/judge.hpp"
#include "shared/judge/misfit.hpp"

namespace tw {

/// The normal distribution has 95% within this many standard deviations.
constexpr double kNormal95 = 1.959964;

struct Interval {
  double low = 0;
  double high = 1;
};

struct Rate {
  std::int64_t hits = 0;
  std::int64_t count = 0;

  void add(bool hit) {
    hits += hit ? 1 : 0;
    ++count;
  }
  Rate& operator+=(const Rate& other) {
    hits += other.hits;
    count += other.count;
    return *this;
  }
  double share() const { return count == 0 ? 0 : static_cast<double>(hits) / static_cast<double>(count); }
  /// The 95% Wilson score interval.
  Interval interval() const;
  bool operator==(const Rate&) const = default;
};

/// "98.9–99.6%".
std::string describe(const Interval& interval);
/// "99.3% (2,979 of 3,000; 98.9–99.5%)", or "not measured" if it counts nothing.
std::string describe(const Rate& rate);

struct Assessment {
  Verdict verdict;
  bool correct = false;     // it has the count and the targets that were asked for, if any
  bool wellFormed = false;  // intact, and with no pair of tiles that the corpus lacks
  bool intact = false;      // no structure is broken: no pipe is cut, and no wall is open
  /// What breaks a structure or, in an intact level, the pairs that the corpus lacks.
  std::vector<Misfit> misfits;
  std::vector<int> missed;  // the measures that are off their targets
  Measurements targeted;    // the values of all that have a target

  /// It works, in whatever style.
  bool sound() const { return verdict.playable() && correct && intact; }
  /// It works, and is in the corpus's style.
  bool usable() const { return verdict.playable() && correct && wellFormed; }
};

/// "usable", or the first thing that is wrong: the outcome, "wrong count", "off target", "broken" or "other
/// style".
std::string_view label(const Assessment& assessment);
/// A sentence that names the first misfit and its place; empty for a well-formed level.
std::string describeMisfits(const Game& game, const Assessment& assessment);

class Assessor {
 public:
  Assessor(const Game& game, const PairRules& rules)
      : game_(&game), rules_(rules), structures_(structuralPairs(game, rules)), judge_(game) {}

  Assessment operator()(const Sample& sample);
  /// Holds the solution or the reachable region of the last level assessed.
  Judge& judge() { return judge_; }

 private:
  const Game* game_;
  PairRules rules_;
  PairRules structures_;
  Judge judge_;
  std::string lastAsked_;
  Targets targets_;  // read from that
};

struct Rates {
  Rate playable;
  Rate correct;
  Rate wellFormed;
  Rate playableAndCorrect;
  Rate usable;
  Rate intact;
  Rate sound;

  void add(const Assessment& assessment);
};

}  // namespace tw
