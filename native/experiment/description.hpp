// An experiment trains every arm on every game with every seed. Generators are scored on raw samples,
// and agents on unseen levels.
#pragma once

#include "native/io/library.hpp"
#include "shared/study/results.hpp"

namespace tw {

/// Shares of levels by their source: "procedural" for the game's corpus, a built-in model, or an ONNX file.
using Mix = std::vector<std::pair<std::string, double>>;
constexpr std::string_view kProcedural = "procedural";
inline bool isModelFile(std::string_view source) { return source.ends_with(".onnx"); }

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
  std::string source;  // what messages call its description
  std::string title;
  std::string method;
  int corpusPerClass = 3000;
  int samples = 3000;
  std::vector<ArmPlan> arms;  // game by game
  std::vector<TestPlan> tests;
};

/// Game folders and model files are found from the description's own folder. `steps` replaces every arm's.
Experiment readExperiment(const Path& file, std::optional<int> steps);

}  // namespace tw
