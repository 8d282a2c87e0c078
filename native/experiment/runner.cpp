#include "native/experiment/runner.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "native/io/parallel.hpp"
#include "shared/study/baselines.hpp"

namespace tw {
namespace {

/// Rising numbers as "0-5,7", which Slurm's --array takes.
std::string asRanges(std::span<const std::size_t> numbers) {
  std::vector<std::string> ranges;
  for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
    while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
    ranges.push_back(last == first ? text(numbers[first]) : text(numbers[first], '-', numbers[last]));
  }
  return join(ranges, ",");
}

}  // namespace

Runner::Runner(const Experiment& experiment, const Path& work) : experiment_(experiment), work_(work) {
  for (const ArmPlan& plan : experiment.arms) {
    ExperimentData& data = dataOf(plan.game);
    checkTrainable(data.folder(), plan.card);
    addArm(plan, data);
    const bool lastOfGame = &plan == &experiment.arms.back() || std::next(&plan)->game != plan.game;
    if (!lastOfGame || experiment.tests.empty()) continue;
    for (const Baseline& baseline : kBaselines)
      addArm({plan.game, text(baseline.label), {Family::kAgent, text(baseline.name)}, {0}}, data);
  }
}

ExperimentData& Runner::dataOf(const std::string& game) {
  const auto [found, added] = data_.try_emplace(game, experiment_, game, work_);
  if (!added) return found->second;
  // Results, models and the page all know a game by its name alone.
  const std::string& name = found->second.folder().game.name;
  for (const auto& [other, data] : data_) {
    if (other != game && data.folder().game.name == name) {
      refuse(experiment_.source, ": the games '", other, "' and '", game, "' are both called '", name,
             "', so their results could not be told apart; change the \"name\" in one game.json");
    }
  }
  return found->second;
}

void Runner::addArm(const ArmPlan& plan, ExperimentData& data) {
  arms_.push_back({data.folder().game.name, plan.label, plan.card, {}, plan.published});
  jobsOfArm_.emplace_back();
  Job job{&data, plan.card, plan.levels, experiment_.samples,
          plan.levels.empty() ? "" : data.identify(plan.levels)};
  for (const int seed : plan.seeds) {
    job.card.seed = seed;
    // Arms that are the same are trained once.
    const auto [same, added] = jobByName_.try_emplace(job.name(), jobs_.size());
    jobsOfArm_.back().push_back(same->second);
    if (added) jobs_.push_back(job);
  }
}

std::vector<Path> Runner::otherWork() const {
  if (!std::filesystem::is_directory(work_)) return {};
  std::vector<Path> folders = entriesOf(work_);
  const auto gameOf = [](const Path& folder) {
    const std::string name = folder.filename();
    return name.substr(0, name.rfind('-'));
  };
  std::erase_if(folders, [&](const Path& folder) {
    return std::ranges::none_of(data_ | std::views::values, [&](const ExperimentData& data) {
      return gameOf(folder) == gameOf(data.work()) && folder.filename() != data.work().filename();
    });
  });
  return folders;
}

void Runner::run(std::span<const Job> jobs, const std::string& device) {
  std::int64_t units = 0;
  for (const Job& job : jobs) {
    units += job.units();
    // Now, while it can have every core, and so that the time left does not count it.
    if (!job.done()) job.data->corpus();
  }
  const int count = static_cast<int>(jobs.size());
  Progress progress(counted(count, "job"), units);
  inParallel(count, [&](int number) { jobs[number].run(device, progress); });
}

Results Runner::merge() const {
  std::vector<std::size_t> missing;
  for (std::size_t number = 0; number < jobs_.size(); ++number) {
    if (!jobs_[number].done()) missing.push_back(number);
  }
  if (!missing.empty())
    refuse(missing.size(), " of ", counted(std::ssize(jobs_), "job"), " are not done: ", asRanges(missing));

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

std::vector<Runner::ModelCopy> Runner::modelCopies(const Path& folder) const {
  std::vector<ModelCopy> copies;
  std::set<Path> taken;
  for (std::size_t number = 0; number < arms_.size(); ++number) {
    const Arm& arm = arms_[number];
    const std::span all(jobsOfArm_[number]);
    for (const std::size_t index : arm.card.family == Family::kAgent ? all : all.first(1)) {
      const Job& job = jobs_[index];
      if (!job.trains()) continue;
      const std::string byRecipe = arm.card.choosesNegatives() ? "-" + arm.card.recipe : "";
      for (const std::string& suffix : {std::string(), byRecipe, text("-arm", number)}) {
        const Path file = folder / arm.game / text(job.card.id(), suffix, ".onnx");
        if (!taken.insert(file).second) continue;
        copies.push_back({file, &job, arm.label});
        break;
      }
    }
  }
  return copies;
}

}  // namespace tw
