// An experiment trains every arm on every game with every seed, and scores raw samples of each model.
#pragma once

#include "native/io/library.hpp"
#include "shared/study/results.hpp"

namespace tw {

struct ArmPlan {
  std::string label;
  Card card;                         // without seed and steps
  std::map<std::string, int> steps;  // by game
};

struct Experiment {
  std::string title;
  std::string method;
  std::vector<std::string> games;
  std::vector<int> seeds;
  int corpusPerClass = 3000;
  int samples = 3000;
  std::vector<ArmPlan> arms;
};

Experiment parseExperiment(std::string_view document, std::string_view source);

/// Runs the jobs on all cores. Corpora, checkpoints and finished jobs are kept in `work`, so a run that
/// was killed goes on where it stopped, and an edited experiment repeats only the jobs that changed.
Results runExperiment(const Experiment& experiment, const Path& work);

}  // namespace tw
