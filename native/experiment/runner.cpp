#include "native/experiment/runner.hpp"

#include <algorithm>
#include <set>

#include "native/io/parallel.hpp"

namespace tw {

Runner::Runner(const Experiment& experiment, const Path& work) : experiment_(experiment) {
  for (const ArmPlan& plan : experiment.arms) {
    Material& material = materials_.try_emplace(plan.game, experiment, plan.game, work).first->second;
    checkTrainable(material.folder().game, plan.card);
    addArm(plan, material);
    const bool lastOfGame = &plan == &experiment.arms.back() || std::next(&plan)->game != plan.game;
    if (!lastOfGame || experiment.tests.empty()) continue;
    addArm({plan.game, "Hold right and jump", {Family::kAgent, text(kRunAndJumpArm)}, {0}}, material);
    addArm({plan.game, "Fastest by search", {Family::kAgent, text(kSearchArm)}, {0}}, material);
  }
}

void Runner::addArm(const ArmPlan& plan, Material& material) {
  arms_.push_back({material.folder().game.name, plan.label, plan.card, {}, plan.published});
  jobsOfArm_.emplace_back();
  for (const int seed : plan.seeds) {
    Job job{&material, plan.card, plan.levels, experiment_.samples,
            plan.levels.empty() ? "" : material.identify(plan.levels)};
    job.card.seed = seed;
    // Arms that are the same are trained once.
    const auto same = std::ranges::find(jobs_, job.name(), &Job::name);
    jobsOfArm_.back().push_back(same - jobs_.begin());
    if (same == jobs_.end()) jobs_.push_back(std::move(job));
  }
}

void Runner::run(std::span<const Job> jobs, const std::string& device) {
  std::int64_t updates = 0;
  for (const Job& job : jobs) updates += job.updates();
  Progress progress(counted(std::ssize(jobs), "job"), updates);
  inParallel(static_cast<int>(jobs.size()), [&](int number) { jobs[number].run(device, progress); });
}

Results Runner::merge() const {
  std::vector<std::size_t> missing;
  for (std::size_t number = 0; number < jobs_.size(); ++number) {
    if (!jobs_[number].done()) missing.push_back(number);
  }
  if (!missing.empty())
    refuse(missing.size(), " of ", counted(std::ssize(jobs_), "job"), " are not done: ", join(missing, ","));

  Results results{experiment_.title, experiment_.method, arms_};
  for (std::size_t arm = 0; arm < arms_.size(); ++arm) {
    for (const std::size_t number : jobsOfArm_[arm]) {
      const Path file = jobs_[number].file(".json");
      Results done = parseResults(readFile(file, kMaxResultsBytes), file.string());
      results.arms[arm].runs.push_back(std::move(done.arms.front().runs.front()));
      if (!results.testsOf(arms_[arm].game).empty()) continue;
      for (std::size_t test = 0; test < done.tests.size(); ++test)
        results.tests.push_back({arms_[arm].game, experiment_.tests.at(test).label, done.tests[test].levels});
    }
  }
  return results;
}

void Runner::copyModels(const Path& folder) const {
  std::set<Path> written;
  for (const Job& job : jobs_) {
    const Path file = folder / job.material->folder().game.name / (job.card.id() + ".onnx");
    if (job.card.steps > 0 && written.insert(file).second)
      writeFile(file, readFile(job.file(".onnx"), kMaxModelBytes));
  }
}

}  // namespace tw
