// Training from a corpus to an ONNX file. This header keeps LibTorch out of its callers.
#pragma once

#include "native/io/library.hpp"
#include "native/io/progress.hpp"
#include "shared/base/random.hpp"
#include "shared/study/stage.hpp"

namespace tw {

/// The steps that a model trains for unless told otherwise.
int usualSteps(const Card& card);
/// Refuses a model that this game's corpus cannot train.
void checkTrainable(const Definition& definition, const Card& card);
bool needsUnplayableLevels(const Card& card);

struct Trained {
  std::string onnx;
  double coreSeconds = 0;
  Scores scores;  // a generator's, of raw samples from that file, as on its card
  std::vector<Stage> stages;
};

struct TrainingSetup {
  /// Training resumes from this file if it exists. The caller removes it once the result is safe.
  Path checkpoint;
  double checkpointSeconds = 15;
  std::string device = "cpu";
  bool recordStages = false;
  /// Called for each sample that is scored for the card. Without it, scoring shows a progress of its own.
  std::function<void()> scored;
  /// If there are any, the card's spread and patterns are measured against these.
  std::vector<Level> heldOut;
};

/// Refuses a device that this LibTorch or this machine does not have.
void checkDevice(const std::string& device);

/// Trains the generator that the card's family, recipe, features, seed and steps describe. A planner uses two
/// cores, and the others one.
Trained train(const GameFolder& folder, const Corpus& corpus, const Card& card, const TrainingSetup& setup,
              Progress& progress);

/// Levels to practise on. Each episode picks a source by its share, then one of its levels.
struct LevelSource {
  double share = 1;
  std::span<const Level> levels;
};
const LevelSource& pickByShare(std::span<const LevelSource> sources, Random& random);

/// Trains an agent for the card's steps, which are decisions.
Trained trainAgent(const GameFolder& folder, std::span<const LevelSource> sources, const Card& card,
                   const TrainingSetup& setup, Progress& progress);

/// How often training advances its Progress.
int updatesOf(const Card& card);

}  // namespace tw
