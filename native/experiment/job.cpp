#include "native/experiment/job.hpp"

#include <algorithm>

#include "native/experiment/lock.hpp"
#include "native/train/evaluation.hpp"
#include "shared/base/bytes.hpp"
#include "shared/study/baselines.hpp"

namespace tw {
namespace {

constexpr std::uint32_t kSampleSeed = 2000;
constexpr int kLevelsPerUnit = 32;  // as many as an update learns from

int levelsScored(const Job& job) {
  return job.card.family == Family::kAgent ? job.samples * job.data->testCount()
                                           : job.samples + (job.trains() ? cardSamplesOf(job.card) : 0);
}

/// A seed changes a network's weights or, for search, its noise.
void scoreGenerator(const Job& job, const Generator& generator, Run& run,
                    const std::function<void()>& scored) {
  const Reference corpus = job.data->folder().referenceOf(levelsOf(job.data->corpus(), true));
  const auto [samples, scores] = evaluate(
      generator, corpus, {.seed = kSampleSeed + (job.trains() ? 0 : job.card.seed)}, job.samples, scored);
  run.scores = scores;
  run.levels = packLevels(std::span(samples).first(std::min(job.samples, kMostLevelsKept)));
}

/// Without an agent, the job is a baseline's.
void sitTests(const Job& job, const Generator* agent, Run& run, Results& results,
              const std::function<void()>& scored) {
  const Game& game = job.data->folder().game;
  const Baseline* baseline = findBaseline(job.card.recipe);
  for (const std::vector<Level>& levels : job.data->tests()) {
    std::vector<Recording> recordings =
        agent == nullptr ? std::vector<Recording>() : agent->play(levels, kTestSeed);
    std::vector<Sample> samples;
    for (const Level& level : levels) {
      if (baseline != nullptr) recordings.push_back(baseline->play(game, level));
      samples.push_back({level});
      scored();
    }
    std::ranges::transform(recordings, std::back_inserter(run.ticks.emplace_back()), &Recording::finishTicks);
    results.tests.push_back({game.name, "", packLevels(samples)});
  }
}

}  // namespace

std::string Job::name() const {
  const std::string variant = card.choosesNegatives()
                                  ? text(card.family == Family::kPlanner ? "-planner-" : "-", card.recipe)
                                  : (selection.empty() ? "" : "-" + selection);
  return text(data->work().filename().string(), '/', card.id(), variant, "-steps", card.steps, "-seed",
              card.seed, "-of", samples);
}

Path Job::file(std::string_view extension) const {
  return data->work().parent_path() / text(name(), extension);
}

std::int64_t Job::units() const {
  return std::int64_t{trains() ? updatesOf(card) : 0} + levelsScored(*this) / kLevelsPerUnit;
}

void Job::run(const std::string& device, Progress& progress) const {
  const Lock lock(file(".json"));
  if (done()) {
    progress.skip(units());
    return;
  }
  int levelsDone = 0;
  const auto scored = [&] {
    if (++levelsDone % kLevelsPerUnit == 0) progress.advance("scoring");
  };
  const GameFolder& folder = data->folder();
  const bool agent = card.family == Family::kAgent;
  Results results;
  Run run{.seed = static_cast<int>(card.seed)};
  if (card.family == Family::kSearch) {
    scoreGenerator(*this, Generator(ModelFile(card.id(), folder.searchDocument())), run, scored);
  } else if (!trains()) {
    sitTests(*this, nullptr, run, results, scored);
  } else {
    const TrainingSetup setup{
        .checkpoint = file(".checkpoint"), .device = device, .recordStages = true, .scored = scored};
    Trained trained = agent ? trainAgent(folder, data->practice(levels), card, setup, progress)
                            : train(folder, data->corpus(), card, setup, progress);
    claimState(file(".onnx"));
    writeFile(file(".onnx"), trained.onnx);
    run.coreSeconds = trained.coreSeconds;
    run.onGpu = device != "cpu";
    run.model = text(card.id(), '.', contentHash(trained.onnx));
    run.stages = std::move(trained.stages);
    // It is the file that is scored, with its weights as they are rounded there.
    const Generator written{ModelFile(file(".onnx"))};
    agent ? sitTests(*this, &written, run, results, scored) : scoreGenerator(*this, written, run, scored);
  }
  results.arms.push_back({folder.game.name, card.id(), card, {std::move(run)}});
  writeFile(file(".json"), resultsText(results));
  std::filesystem::remove(file(".checkpoint"));
}

}  // namespace tw
