// A generator's samples measured, alone and against the playable corpus. docs/metrics.md has the definitions.
#pragma once

#include <functional>
#include <tuple>

#include "shared/base/json.hpp"
#include "shared/base/table.hpp"
#include "shared/score/rates.hpp"
#include "shared/score/reference.hpp"

namespace tw {

/// Of one of the game's measures, over the levels that have it.
struct Mean {
  std::string name;
  double value = 0;
};

/// Why some levels are not usable. A level can have several reasons.
struct Reason {
  std::string what;  // "no goal", "wrong count", "broken: …" or "other style: …"
  std::int64_t levels = 0;
  std::optional<std::int64_t> first;  // the first such level's place among the samples; it is not stored
};

/// A rate that counts no level, like an empty optional, was not measured.
struct Scores {
  Rates rates;
  Rate distinct;
  std::vector<Mean> means;
  /// The outcomes and the count, then the commonest misfits of each kind.
  std::vector<Reason> reasons;

  // These need the corpus that the generator learned from.
  Rate copies;
  Rate knownWindows;             // every 3 x 3 window is the corpus's; for games with that rule
  std::optional<double> spread;  // also needs two usable samples
  std::optional<double> solutionSpread;
  std::optional<double> patternKl;
  std::optional<double> pathRatio;  // also needs a playable sample

  /// What version 1 of cards and results called spread. It counts broken samples too, so noise scores high.
  std::optional<double> spreadOfAll;
};

constexpr const char* kKnownWindowsLabel = "well-formed 3 × 3";

/// Scores samples one at a time, for callers that show progress.
class Scorer {
 public:
  explicit Scorer(const Reference& corpus);
  /// For a model whose corpus is not at hand, with the pairs on its card. What needs more is not measured.
  Scorer(const Game& game, const PairRules& pairs);

  /// The sample must stay where it is for as long as the scorer lives.
  void add(const Sample& sample);
  /// The same, for one that has been measured.
  void add(const Sample& sample, const Assessment& assessment, const Measurements& measures);
  Scores scores() const;
  /// Adds them all.
  Scores operator()(std::span<const Sample> samples);

 private:
  struct Tally {
    std::int64_t levels = 0;
    std::int64_t first = 0;
  };
  /// Whether the level was intact, then the misfit without its position.
  using MisfitKind = std::tuple<bool, char, Misfit::Place, char>;

  void countReasons(const Assessment& assessment);
  std::vector<Reason> reasons() const;

  const Game* game_;
  const Reference* corpus_ = nullptr;
  Assessor assess_;
  Scores sums_;
  std::vector<std::pair<double, std::int64_t>> measured_;  // a sum and a count for each measure
  std::unordered_set<std::string_view> seen_;
  std::vector<const Sample*> usable_;
  PatternCounts patterns_;
  std::int64_t paths_ = 0;
  double pathRatios_ = 0;
  std::map<Outcome, Tally> outcomes_;
  Tally wrongCounts_;
  std::map<int, Tally> missed_;  // by measure
  std::map<MisfitKind, Tally> misfits_;
};

std::string describe(std::optional<double> score);
/// "0.981, of solutions 0.940".
std::string describeSpread(const Scores& scores);
/// A sentence or two that say how many levels work, and how many of those are in the corpus's style.
std::string headline(const Scores& scores);
/// A row for each score that was measured: its name, its value for reading, and its meaning in a few words.
Table describe(const Scores& scores);
/// A row for each reason: the levels that have it, and what it is.
Table describeReasons(const Scores& scores);
/// All three as plain text. `nameLevel` says where a sample came from, given its place among them.
std::string report(const Scores& scores, const std::function<std::string(std::int64_t)>& nameLevel = {});
/// Adds the scores to a table's last row as bare numbers, and their names to its heading where
/// it lacks them. What was not measured is an empty cell.
void appendScores(Table& table, const Scores& scores);
Json toJson(const Scores& scores);
/// `version` is that of the card or the results that hold them.
Scores parseScores(const Field& field, int version);

}  // namespace tw
