#pragma once

#include "native/io/files.hpp"
#include "native/train/trainer.hpp"

namespace tw {

struct Mileage {
  int steps = 0;
  double coreSeconds = 0;
  std::string stages = "[]";  // as JSON
};

/// `settings` stands for all that decides the run; a checkpoint resumes only a run with the same.
void saveCheckpoint(const Path& file, std::string_view settings, const Mileage& mileage,
                    const Trainer::State& state);
Mileage loadCheckpoint(const Path& file, std::string_view settings, const Trainer::State& state);

}  // namespace tw
