#include <algorithm>
#include <deque>
#include <map>

#include "native/experiment/experiment.hpp"
#include "native/io/parallel.hpp"
#include "native/onnx/runtime.hpp"
#include "native/train/training.hpp"
#include "shared/base/bytes.hpp"

namespace tw {
namespace {

namespace fs = std::filesystem;

constexpr std::uint32_t kCorpusSeed = 1;
constexpr std::uint32_t kSampleSeed = 2000;
constexpr int kLevelsKept = 24;

struct Material {
  GameFolder folder;
  Corpus corpus;
  Path work;

  Material(const std::string& game, int perClass, const Path& root) : folder(game) {
    // Named after all that the corpus depends on, so that work on an edited game is never reused.
    const std::string recipe = text(folder.document, readFile(folder.example(), kMaxDocumentBytes), perClass);
    work = root / text(folder.game.name, '-', contentHash(recipe));
    if (!fs::exists(work / "corpus")) {
      makeCorpus(folder.game, folder.example(), perClass, kCorpusSeed, work / "corpus.part");
      fs::rename(work / "corpus.part", work / "corpus");
    }
    corpus = loadCorpus(folder.game, work / "corpus", true);
  }
};

struct Job {
  const Material* material;
  Card card;
};

/// A job's outcome is a results file of one run.
void runJob(const Job& job, const Path& outcome, int samples, Progress& progress) {
  if (fs::exists(outcome)) {
    progress.skip(job.card.steps);
    return;
  }
  const auto& [folder, corpus, work] = *job.material;
  const Path checkpoint = Path(outcome).replace_extension("checkpoint");
  const Trained trained = train(folder, corpus, job.card, {checkpoint}, progress);
  const Path model = Path(outcome).replace_extension("onnx");
  writeFile(model, trained.onnx);

  const auto drawn = Generator(ModelFile(model)).draw({.seed = kSampleSeed, .raw = true}, 0, samples);
  const Scores scores = Reference(folder.game, levelsOf(corpus, true)).score(drawn);
  Arm arm{folder.game.name,
          job.card.id(),
          job.card.steps,
          {{static_cast<int>(job.card.seed), trained.coreSeconds, scores}}};
  for (int i = 0; i < std::min(samples, kLevelsKept); ++i) arm.levels += toText(drawn[i]);
  writeFile(outcome, resultsText({.arms = {arm}}));
  fs::remove(checkpoint);
}

}  // namespace

Results runExperiment(const Experiment& experiment, const Path& work) {
  Results results{experiment.title, experiment.method};
  std::deque<Material> materials;
  std::map<Path, Job> jobs;  // by outcome, so that arms which are the same are trained once
  std::vector<std::vector<Path>> outcomes;
  for (const std::string& game : experiment.games) {
    const Material& material = materials.emplace_back(game, experiment.corpusPerClass, work);
    for (const ArmPlan& plan : experiment.arms) {
      Card card = plan.card;
      card.steps = plan.steps.at(game);
      checkTrainable(material.folder.game, card);
      results.arms.push_back({material.folder.game.name, plan.label, card.steps});
      outcomes.emplace_back();
      for (const int seed : experiment.seeds) {
        card.seed = seed;
        const std::string negatives = card.family == Family::kLstm ? "-" + card.recipe : "";
        const Path outcome = material.work / text(card.id(), negatives, "-steps", card.steps, "-seed", seed,
                                                  "-of", experiment.samples, ".json");
        jobs.try_emplace(outcome, &material, card);
        outcomes.back().push_back(outcome);
      }
    }
  }

  std::int64_t steps = 0;
  for (const auto& [outcome, job] : jobs) steps += job.card.steps;
  Progress progress(counted(std::ssize(jobs), "job"), steps);
  inParallel(static_cast<int>(jobs.size()), [&](int number) {
    const auto& [outcome, job] = *std::next(jobs.begin(), number);
    runJob(job, outcome, experiment.samples, progress);
  });

  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    for (const Path& outcome : outcomes[i]) {
      const Arm done = parseResults(readFile(outcome, kMaxDocumentBytes), outcome.string()).arms.front();
      results.arms[i].runs.push_back(done.runs.front());
      if (results.arms[i].levels.empty()) results.arms[i].levels = done.levels;
    }
  }
  return results;
}

}  // namespace tw
