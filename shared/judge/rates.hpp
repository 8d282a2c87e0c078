// How often a generator's levels are playable, correct, well-formed and all three at once.
#pragma once

#include "shared/judge/judge.hpp"
#include "shared/judge/pair_rules.hpp"

namespace tw {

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
/// "99.3% (2,979 of 3,000; 98.9–99.5%)".
std::string describe(const Rate& rate);

struct Assessment {
  Verdict verdict;
  bool correct = false;  // true when no count was asked for
  bool wellFormed = false;

  bool usable() const { return verdict.playable() && correct && wellFormed; }
};

/// "usable", or the first thing that is wrong.
std::string_view label(const Assessment& assessment);

class Assessor {
 public:
  Assessor(const Game& game, const PairRules& rules) : game_(&game), rules_(rules), judge_(game) {}

  Assessment operator()(const Sample& sample);
  /// Holds the path or the reachable region of the last level assessed.
  const Judge& judge() const { return judge_; }

 private:
  const Game* game_;
  PairRules rules_;
  Judge judge_;
};

struct Rates {
  Rate playable;
  Rate correct;
  Rate wellFormed;
  Rate playableAndCorrect;
  Rate usable;

  void add(const Assessment& assessment);
};

}  // namespace tw
