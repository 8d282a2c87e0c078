#pragma once

#include <unordered_map>

#include "native/experiment/job.hpp"

namespace tw {

/// An experiment as jobs. Corpora, checkpoints and finished jobs are kept in `work`, so a run that was
/// killed goes on where it stopped, and an edited experiment repeats only the jobs that changed.
class Runner {
 public:
  /// Where a model is to be copied, from the job that trains it.
  struct ModelCopy {
    Path file;
    const Job* job;
    std::string arm;
  };

  /// Starts nothing, and writes nothing.
  Runner(const Experiment& experiment, const Path& work);

  const std::vector<Job>& jobs() const { return jobs_; }
  /// Folders of `work` that hold the work of another program, game or corpus, which is not reused.
  std::vector<Path> otherWork() const;
  /// On all the cores that it may use.
  static void run(std::span<const Job> jobs, const std::string& device);
  /// Refuses if a job is not done.
  Results merge() const;
  /// FOLDER/GAME/ID.onnx for each agent, and for the first seed of each arm of generators. Where arms have
  /// one id, the later ones get their recipe or their number too.
  std::vector<ModelCopy> modelCopies(const Path& folder) const;

 private:
  ExperimentData& dataOf(const std::string& game);
  void addArm(const ArmPlan& plan, ExperimentData& data);

  const Experiment& experiment_;
  Path work_;
  std::map<std::string, ExperimentData> data_;
  std::vector<Job> jobs_;
  std::unordered_map<std::string, std::size_t> jobByName_;
  std::vector<Arm> arms_;  // with no runs
  std::vector<std::vector<std::size_t>> jobsOfArm_;
};

}  // namespace tw
