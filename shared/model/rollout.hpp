// An agent playing levels, over the same abstract runtime as sampling.
#pragma once

#include "shared/base/random.hpp"
#include "shared/model/sampler.hpp"
#include "shared/sim/camera.hpp"
#include "shared/sim/episode.hpp"

namespace tw {

/// What an agent did in one episode.
struct Recording {
  std::vector<int> actions;
  std::vector<int> percentages;  // kActions for each decision
  int finishTicks = 0;           // 0 if it did not reach the flag
};

/// Samples an action from their probabilities.
int chooseAction(std::span<const float> probabilities, Random& random);

/// One call a decision, with a lane of the batch for each level.
class Rollout : public InferenceTask {
 public:
  /// The levels are numbered from `first`. An episode depends on its level, the seed and that number.
  Rollout(const Model& agent, std::span<const Level> levels, std::uint32_t seed, int first);

  Call* next() override;
  /// For parseRecordings.
  std::string answer() const override;
  const std::vector<Recording>& recordings() const { return recordings_; }

 private:
  Camera camera_;
  Call call_;
  std::vector<Episode> episodes_;
  std::vector<Random> randoms_;
  std::vector<Recording> recordings_;
  bool called_ = false;
};

/// The baseline that holds right and jump.
Recording runAndJump(const Game& game, const Level& level);
/// The baseline that searches for the fastest run.
Recording fastestRun(const Game& game, const Level& level);

std::vector<Recording> parseRecordings(std::string_view document);

}  // namespace tw
