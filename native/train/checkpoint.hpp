#pragma once

#include "native/io/files.hpp"
#include "native/train/trainer.hpp"

namespace tw {

struct TrainingState {
  int steps = 0;
  double coreSeconds = 0;
  std::string stages = "[]";  // as JSON
};

/// `settings` stands for all that decides the run; a checkpoint resumes only a run with the same.
void saveCheckpoint(const Path& file, std::string_view settings, const TrainingState& done,
                    const Trainer::State& state);
TrainingState loadCheckpoint(const Path& file, std::string_view settings, const Trainer::State& state);

}  // namespace tw
