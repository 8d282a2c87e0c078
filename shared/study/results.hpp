// An experiment's results: for each arm, one trained model a seed, and how it did.
#pragma once

#include "shared/model/model.hpp"
#include "shared/study/stage.hpp"

namespace tw {

constexpr std::size_t kMaxResultsBytes = 64 << 20;
constexpr int kMostLevelsKept = 500;  // of a run's samples

struct Run {
  int seed = 0;
  double coreSeconds = 0;
  bool onGpu = false;
  std::string model;  // as "id.hash"; empty for a baseline

  // A generator's
  Scores scores;
  std::string levels;  // the first samples that were scored, packed; may be empty
  std::vector<Stage> stages;

  /// An agent's: for each test of its game and each level, the ticks it took, or 0 if it did not finish.
  std::vector<std::vector<int>> ticks;
};

/// Figures from elsewhere to set beside an arm's, in percent, by the name of the score.
using Published = std::map<std::string, double, std::less<>>;

struct Arm {
  std::string game;
  std::string label;
  Card card;  // its family, recipe, features and steps
  std::vector<Run> runs;
  Published published;

  std::vector<int> seeds() const;
};

/// The recipes of the two agent arms that are not trained.
constexpr std::string_view kRunAndJumpArm = "run-and-jump";
constexpr std::string_view kSearchArm = "search";

/// Unseen levels that every agent of a game plays.
struct Test {
  std::string game;
  std::string label;
  std::string levels;  // packed; may be empty
};

/// The seed of the agents' choices in every test.
constexpr std::uint32_t kTestSeed = 2000;

struct Results {
  std::string title;
  std::string method;
  std::vector<Arm> arms;
  std::vector<Test> tests;

  std::vector<const Test*> testsOf(std::string_view game) const;
};

Published parsePublished(const Field& field);
/// Scores of version 1 keep their old names and meanings; shared/study/rescoring.hpp can renew them.
Results parseResults(std::string_view document, std::string_view source);
std::string resultsText(const Results& results);
/// The same format with only what cannot be worked out again, and no levels: small enough for a link.
std::string compactResultsText(const Results& results);

}  // namespace tw
