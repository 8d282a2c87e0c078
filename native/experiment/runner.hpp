#pragma once

#include "native/experiment/job.hpp"

namespace tw {

/// An experiment as jobs. Corpora, checkpoints and finished jobs are kept in `work`, so a run that was
/// killed goes on where it stopped, and an edited experiment repeats only the jobs that changed.
class Runner {
 public:
  /// Starts nothing, and writes nothing.
  Runner(const Experiment& experiment, const Path& work);

  const std::vector<Job>& jobs() const { return jobs_; }
  /// On all cores.
  static void run(std::span<const Job> jobs, const std::string& device);
  /// Refuses if a job is not done.
  Results merge() const;
  /// Writes FOLDER/GAME/ID.onnx for each id, from the first job that has it.
  void copyModels(const Path& folder) const;

 private:
  void addArm(const ArmPlan& plan, Material& material);

  const Experiment& experiment_;
  std::map<std::string, Material> materials_;
  std::vector<Job> jobs_;
  std::vector<Arm> arms_;  // with no runs
  std::vector<std::vector<std::size_t>> jobsOfArm_;
};

}  // namespace tw
