#include "native/experiment/job.hpp"

#include <algorithm>

#include "native/experiment/lock.hpp"
#include "native/onnx/runtime.hpp"
#include "shared/base/bytes.hpp"

namespace tw {
namespace {

constexpr std::uint32_t kSampleSeed = 2000;
constexpr int kMostLevelsKept = 500;

void scoreGenerator(const Job& job, const Generator& generator, Run& run) {
  const auto drawn = generator.draw({.seed = kSampleSeed, .raw = true}, 0, job.samples);
  run.scores = Reference(job.material->folder().game, levelsOf(job.material->corpus(), true)).score(drawn);
  run.levels = packLevels(std::span(drawn).first(std::min(job.samples, kMostLevelsKept)));
}

/// Without an agent, the job is a yardstick's.
void sitTests(const Job& job, const Generator* agent, Run& run, Results& results) {
  const Game& game = job.material->folder().game;
  for (const std::vector<Level>& levels : job.material->tests()) {
    std::vector<Recording> recordings =
        agent == nullptr ? std::vector<Recording>() : agent->play(levels, kTestSeed);
    std::vector<Sample> samples;
    for (const Level& level : levels) {
      if (agent == nullptr)
        recordings.push_back((job.card.recipe == kSearchArm ? fastestRun : runAndJump)(game, level));
      samples.push_back({level});
    }
    std::ranges::transform(recordings, std::back_inserter(run.ticks.emplace_back()), &Recording::finishTicks);
    results.tests.push_back({game.name, "", packLevels(samples)});
  }
}

}  // namespace

std::string Job::name() const {
  const std::string variant =
      card.output() == Output::kColumn ? "-" + card.recipe : (diet.empty() ? "" : "-" + diet);
  return text(material->work().filename().string(), '/', card.id(), variant, "-steps", card.steps, "-seed",
              card.seed, "-of", samples);
}

Path Job::file(std::string_view extension) const {
  return material->work().parent_path() / text(name(), extension);
}

void Job::run(const std::string& device, Progress& progress) const {
  const Lock lock(file(".json"));
  if (done()) {
    progress.skip(updates());
    return;
  }
  const GameFolder& folder = material->folder();
  const bool agent = card.family == Family::kAgent;
  Results results;
  Run run{.seed = static_cast<int>(card.seed)};
  if (card.steps == 0) {
    sitTests(*this, nullptr, run, results);
  } else {
    const TrainingSetup setup{.checkpoint = file(".checkpoint"), .device = device, .recordStages = true};
    Trained trained = agent ? trainAgent(folder, material->practice(levels), card, setup, progress)
                            : train(folder, material->corpus(), card, setup, progress);
    writeFile(file(".onnx"), trained.onnx);
    run.coreSeconds = trained.coreSeconds;
    run.onGpu = device != "cpu";
    run.model = text(card.id(), '.', contentHash(trained.onnx));
    run.stages = std::move(trained.stages);
    // It is the file that is scored, with its weights as they are rounded there.
    const Generator written{ModelFile(file(".onnx"))};
    agent ? sitTests(*this, &written, run, results) : scoreGenerator(*this, written, run);
  }
  results.arms.push_back({folder.game.name, card.id(), card, {std::move(run)}});
  writeFile(file(".json"), resultsText(results));
  std::filesystem::remove(file(".checkpoint"));
}

}  // namespace tw
