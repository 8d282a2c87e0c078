// A generator's samples measured against the playable corpus. docs/metrics.md has the definitions.
#pragma once

#include <map>
#include <unordered_set>

#include "shared/base/json.hpp"
#include "shared/base/table.hpp"
#include "shared/judge/rates.hpp"

namespace tw {

/// The shape of one level, each from 0 to 1.
struct Shape {
  double density = 0;
  double linearity = 0;
  double leniency = 0;
};

Shape measureShape(const Game& game, const Level& level);

struct Scores {
  Rates rates;
  Rate distinct;
  Rate copies;
  std::optional<double> spread;  // needs two samples of the corpus's size
  double patternKl = 0;
  std::optional<double> pathRatio;  // needs a playable sample
  Shape meanShape;
};

/// The playable corpus, summarised once for any number of comparisons.
class Reference {
 public:
  /// Refuses a level that is unplayable or not of the game's size.
  Reference(const Game& game, std::vector<Level> playable);
  Reference(const Reference&) = delete;  // known_ points into levels_
  Reference& operator=(const Reference&) = delete;

  const PairRules& pairs() const { return pairs_; }
  const std::vector<Level>& levels() const { return levels_; }
  Scores score(std::span<const Sample> samples) const;
  /// The corpus level of the same size that differs in the fewest tiles, or null.
  const Level* nearest(const Level& level) const;

 private:
  std::optional<double> spread(std::span<const Sample> samples) const;

  const Game* game_;
  std::vector<Level> levels_;
  PairRules pairs_;
  std::unordered_set<std::string_view> known_;
  std::map<int, std::vector<const Level*>> byClass_;
  std::vector<double> windowCounts_;
  double meanPathCost_ = 0;
};

std::string describe(std::optional<double> score);
/// A row a score: its name, and its value for reading.
Table describe(const Scores& scores);
/// Adds the scores to a table's last row as bare numbers, and their names to its heading if that row
/// is the first.
void appendScores(Table& table, const Scores& scores);
Json toJson(const Scores& scores);
Scores parseScores(const Field& field);

}  // namespace tw
