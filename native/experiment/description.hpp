// An experiment trains every arm on every game with every seed. Generators are scored on raw samples,
// and agents on unseen levels.
#pragma once

#include "native/io/library.hpp"
#include "shared/study/results.hpp"

namespace tw {

/// Shares of levels by their source: "procedural" for the game's corpus, a built-in model, or an ONNX file.
using Mix = std::vector<std::pair<std::string, double>>;
constexpr std::string_view kProcedural = "procedural";

struct ArmPlan {
  std::string game;  // a built-in name or a folder
  std::string label;
  Card card;  // without a seed
  std::vector<int> seeds;
  Mix levels;  // that an agent trains on
  Published published;
};

struct TestPlan {
  std::string label;
  Mix levels;
};

struct Experiment {
  std::string title;
  std::string method;
  int corpusPerClass = 3000;
  int samples = 3000;
  std::vector<ArmPlan> arms;  // game by game
  std::vector<TestPlan> tests;
};

Experiment parseExperiment(std::string_view document, std::string_view source);

}  // namespace tw
