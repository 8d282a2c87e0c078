// An experiment's results: for each arm, the scores of one trained model a seed.
#pragma once

#include "shared/base/table.hpp"
#include "shared/judge/scores.hpp"

namespace tw {

struct Run {
  int seed = 0;
  double coreSeconds = 0;
  Scores scores;
};

struct Arm {
  std::string game;
  std::string label;
  int steps = 0;
  std::vector<Run> runs;
  std::string levels;  // level text of the first run's first samples; may be empty

  /// The seeds' samples taken together.
  Rate pooledUsable() const;
  /// The mean over the seeds that have a value.
  std::optional<double> mean(const std::function<std::optional<double>(const Run&)>& value) const;
};

struct Results {
  std::string title;
  std::string method;
  std::vector<Arm> arms;
};

Results parseResults(std::string_view document, std::string_view source);
std::string resultsText(const Results& results);
/// The same format with only what cannot be worked out again, and no levels: small enough for a link.
std::string compactResultsText(const Results& results);

/// A row an arm, for reading.
Table summaryTable(const Results& results);
/// A row a run, of bare numbers, for spreadsheets.
Table runsTable(const Results& results);

}  // namespace tw
