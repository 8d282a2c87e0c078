#include "native/train/training.hpp"

#include <ATen/Context.h>
#include <ATen/Parallel.h>

#include <algorithm>
#include <ctime>

#include "native/onnx/runtime.hpp"
#include "native/train/checkpoint.hpp"
#include "native/train/generator.hpp"
#include "shared/base/bytes.hpp"

namespace tw {
namespace {

constexpr int kCardSamples = 3000;
constexpr std::uint32_t kCardSeed = 1000;
constexpr std::uint64_t kFirstStepStream = 16;  // lower streams draw the initial weights

double threadSeconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

}  // namespace

int usualSteps(const Card& card) {
  if (card.family == Family::kLstm) return 12000;
  return card.recipe == "tuned" ? 5000 : 600;
}

void checkTrainable(const Game& game, const Card& card) {
  if (card.features && std::ranges::count(game.classes, *card.features) == 0) {
    refuse("a GAN cannot learn ", counted(*card.features, game.featureName), ": the corpus's classes are ",
           join(game.classes, ", "));
  }
}

bool needsUnplayableLevels(const Card& card) {
  return card.family == Family::kLstm ? card.recipe == "corpus" : card.family != Family::kVanilla;
}

Trained train(const GameFolder& folder, const Corpus& corpus, const Card& card,
              const Checkpointing& checkpoints, Progress& progress) {
  // One thread gives the same weights whatever the core count, and is nearly as fast for networks this small.
  at::set_num_threads(1);
  at::globalContext().setFlushDenormal(true);
  const Reference reference(folder.game, levelsOf(corpus, true));
  Model model{folder.game, card};
  model.card.corpusHash = corpusHash(corpus);
  model.card.pairs = reference.pairs();
  const auto trainer =
      card.family == Family::kLstm ? makeLstmTrainer(model, corpus) : makeGanTrainer(model, corpus);

  const std::string name = text(folder.game.name, ' ', card.id());
  const std::string settings =
      text(name, ", recipe ", card.recipe, ", seed ", card.seed, ", ", card.steps, " steps, corpus ",
           model.card.corpusHash, ", data ", contentHash(folder.document + toText(levelsOf(corpus, false))));
  Mileage mileage;
  if (std::filesystem::exists(checkpoints.file)) {
    mileage = loadCheckpoint(checkpoints.file, settings, trainer->state());
    tell(text("Resuming from step ", grouped(mileage.steps), " of ", checkpoints.file.string()));
  }
  progress.skip(mileage.steps);
  for (double saved = mileage.coreSeconds; mileage.steps < card.steps;) {
    const double began = threadSeconds();
    Random random(card.seed, kFirstStepStream + mileage.steps);
    progress.advance(trainer->step(mileage.steps++, random));
    mileage.coreSeconds += threadSeconds() - began;
    if (mileage.coreSeconds - saved < checkpoints.everySeconds) continue;
    saveCheckpoint(checkpoints.file, settings, mileage, trainer->state());
    saved = mileage.coreSeconds;
  }

  Network& network = *trainer->state().networks.front();
  const Generator unscored(ModelFile(name, exportGenerator(network, model, folder.document)));
  const Scores scores = reference.score(unscored.draw({.seed = kCardSeed, .raw = true}, 0, kCardSamples));
  model.card.scores = scores;
  return {exportGenerator(network, model, folder.document), scores, mileage.coreSeconds};
}

}  // namespace tw
