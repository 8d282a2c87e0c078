#pragma once

#include "native/experiment/experiment_data.hpp"

namespace tw {

/// One seed of one arm. It depends on no other job.
struct Job {
  ExperimentData* data;
  Card card;
  Mix levels;
  int samples = 0;
  std::string selection;  // identifies `levels`

  /// "mario-1a2b3c4d/rumi-tuned-2-steps5000-seed1-of500": all that decides the outcome.
  std::string name() const;
  /// A file of this job in the work folder.
  Path file(std::string_view extension) const;
  bool done() const { return std::filesystem::exists(file(".json")); }
  bool trains() const { return card.steps > 0; }
  /// Does what is left of the job, and leaves a results file of one run and the model.
  void run(const std::string& device, Progress& progress) const;
  /// How often run() advances its Progress: for each update, and for each batch of levels scored or played.
  std::int64_t units() const;
};

}  // namespace tw
