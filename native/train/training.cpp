#include "native/train/training.hpp"

#include <ATen/Context.h>
#include <ATen/Parallel.h>
#include <c10/core/AutogradState.h>
#include <c10/core/StreamGuard.h>
#include <c10/core/impl/VirtualGuardImpl.h>

#include <algorithm>
#include <ctime>
#include <nlohmann/json.hpp>

#include "native/train/checkpoint.hpp"
#include "native/train/evaluation.hpp"
#include "native/train/generator.hpp"
#include "native/train/level_env.hpp"
#include "shared/base/bytes.hpp"
#include "shared/model/data_selection.hpp"
#include "shared/training/choices.hpp"

namespace tw {
namespace {

constexpr std::uint64_t kFirstStepStream = 16;  // lower streams draw the initial weights
// Most of the change comes early.
constexpr std::array kStagePercentages{0, 1, 2, 5, 10, 20, 35, 50, 65, 80, 100};
constexpr int kStageSamples = 200;
constexpr int kStageLevelsKept = 6;

/// While it lives, this thread trains by itself, so that jobs can run side by side.
class OwnThread {
 public:
  explicit OwnThread(const std::string& device) : hardware{torch::Device(device)} {
    // One thread gives the same weights whatever the core count, and is nearly as fast for networks this
    // small.
    at::set_num_threads(1);
    at::globalContext().setFlushDenormal(true);
    c10::AutogradState::get_tls_state().set_multithreading_enabled(false);
    if (hardware.device.is_cpu()) return;
    at::globalContext().lazyInitDevice(hardware.device.type());
    const c10::impl::VirtualGuardImpl accelerator(hardware.device.type());
    stream_.reset_stream(accelerator.getStreamFromGlobalPool(accelerator.getDevice()));
  }

  Hardware hardware;

 private:
  c10::OptionalStreamGuard stream_;
};

/// Takes the steps that remain. `atRest` is called before the first of all and after each.
TrainingState takeSteps(Trainer& trainer, const Model& model, std::string_view data,
                        const TrainingSetup& setup, Progress& progress,
                        const std::function<void(TrainingState&)>& atRest) {
  const Card& card = model.card;
  const std::string settings =
      text(model.game.name, ' ', card.id(), ", recipe ", card.recipe, ", seed ", card.seed, ", ", card.steps,
           " steps, corpus ", card.corpusHash, ", data ", contentHash(data));
  TrainingState done;
  if (!setup.checkpoint.empty()) claimState(setup.checkpoint);
  if (std::filesystem::exists(setup.checkpoint)) {
    done = loadCheckpoint(setup.checkpoint, settings, trainer.state());
    tell(text("Resuming from step ", grouped(done.steps), " of ", setup.checkpoint.string()));
  } else {
    atRest(done);
  }
  progress.skip(done.steps);
  for (double saved = done.coreSeconds; done.steps < updatesOf(card);) {
    const double began = threadSeconds() + trainer.helperSeconds();
    Random random(card.seed, kFirstStepStream + done.steps);
    progress.advance(trainer.step(done.steps++, random));
    done.coreSeconds += threadSeconds() + trainer.helperSeconds() - began;
    atRest(done);
    if (done.coreSeconds - saved < setup.checkpointSeconds) continue;
    saveCheckpoint(setup.checkpoint, settings, done, trainer.state());
    saved = done.coreSeconds;
  }
  return done;
}

std::vector<Stage> stagesOf(const TrainingState& done) {
  return parseStages(Field::parse(done.stages, "the checkpoint"));
}

void recordStage(Trainer& trainer, const Model& model, TrainingState& done) {
  const auto due = [&](std::int64_t percentage) { return percentage * model.card.steps / 100 == done.steps; };
  if (std::ranges::none_of(kStagePercentages, due)) return;
  const auto samples = generate(model, {.seed = kCardSeed, .raw = true}, 0, kStageSamples,
                                [&](Call& call) { trainer.run(model, call); });
  Assessor assess(model.game, model.card.pairs);
  Rates rates;
  for (const Sample& sample : samples) rates.add(assess(sample));
  std::vector<Stage> stages = stagesOf(done);
  stages.push_back({done.steps, rates.playable, rates.playableAndCorrect, rates.usable,
                    packLevels(std::span(samples).first(kStageLevelsKept))});
  done.stages = toJson(stages).dump();
}

}  // namespace

double threadSeconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

void Trainer::run(const Model& model, Call& call) { runGenerator(*state().networks.front(), model, call); }

std::string Trainer::toOnnx(const Model& model, std::string_view gameDocument) {
  return exportGenerator(*state().networks.front(), model, gameDocument);
}

int usualSteps(const Card& card) {
  if (card.family == Family::kAgent) return 500000;
  if (card.isGan()) return card.recipe == "tuned" ? 6000 : 2000;
  if (card.family == Family::kPlanner) return 6000;
  return card.output() == Output::kRow ? 3000 : 12000;
}

int updatesOf(const Card& card) {
  return card.family == Family::kAgent ? 1 + (card.steps - 1) / PpoSettings().decisionsPerUpdate()
                                       : card.steps;
}

void checkDevice(const std::string& device) {
  if (device == "cuda" && !at::hasCUDA()) {
    refuse(
        "--device cuda needs an NVIDIA GPU and a CUDA build of LibTorch; docs/experiments.md says how to "
        "build with one");
  }
}

void checkTrainable(const Definition& definition, const Card& card) {
  const Game& game = definition.game;
  const Recipe& recipe = definition.needRecipe();
  if (card.family == Family::kSearch && !recipe.search)
    refuse(game.title, R"( has no "search" in the "recipe" of its game.json)");
  if (!card.can().measures && !card.can().playing && recipe.classes.empty())
    refuse("this ", nameOf(card.family), R"( learns from a corpus with "classes", and that of )", game.title,
           " has none; a planner needs none");
  if (card.family == Family::kPlanner && card.recipe == "corpus")
    refuse("a planner's negatives are its own failures, or none");
  if (card.features && std::ranges::count(recipe.classes, *card.features) == 0) {
    refuse("a GAN cannot learn ", counted(*card.features, game.feature().noun), ": the corpus's classes are ",
           join(recipe.classes, ", "));
  }
  const auto negative = [&](CorpusClass kind) { return roleOf(card, kind) == Role::kNegative; };
  if (needsUnplayableLevels(card) && std::ranges::none_of(corpusClasses(recipe), negative))
    refuse("this ", card.id(), " learns from unplayable levels, and a ", game.title, " corpus has none");
  if (card.can().playing && (!game.hasGravity() || game.inTurns))
    refuse("agents run and jump, and ", game.title, game.inTurns ? " is played in turns" : " has no gravity");
}

bool needsUnplayableLevels(const Card& card) {
  return card.isGan() ? card.family != Family::kVanilla
                      : card.family == Family::kLstm && card.recipe == "corpus";
}

Trained train(const GameFolder& folder, const Corpus& corpus, const Card& card, const TrainingSetup& setup,
              Progress& progress) {
  const OwnThread thread(setup.device);
  const Reference reference =
      Reference(folder.game, levelsOf(corpus, true), folder.recipe.windows, setup.heldOut);
  Model model = untrainedModel(folder, card);
  model.card.corpusHash = corpusHash(corpus);
  model.card.pairs = reference.pairs();
  const auto makeLstm = card.output() == Output::kRow ? makeTextTrainer : makeLstmTrainer;
  const bool planner = card.family == Family::kPlanner;
  if (planner) describeCorpus(model, reference.levels());
  const auto trainer = planner ? makePlannerTrainer(model, reference)
                               : (card.isGan() ? makeGanTrainer : makeLstm)(model, corpus, thread.hardware);
  const TrainingState done = takeSteps(*trainer, model, folder.document + toText(levelsOf(corpus, false)),
                                       setup, progress, [&](TrainingState& now) {
                                         if (setup.recordStages) recordStage(*trainer, model, now);
                                       });

  const Generator unscored(ModelFile(card.id(), trainer->toOnnx(model, folder.document)));
  Progress scoring("scoring its samples", cardSamplesOf(card));
  const std::function<void()> advance = [&] { scoring.advance(); };
  const Scores scores =
      evaluate(unscored, reference, {.seed = kCardSeed}, kCardSamples, setup.scored ? setup.scored : advance)
          .scores;
  model.card.scores = scores;
  if (planner) {
    model.card.onRequest = evaluate(unscored, reference, {.seed = kCardSeed, .asks = text(kRandomRequests)},
                                    kCardSamples, setup.scored ? setup.scored : advance)
                               .scores;
  }
  return {trainer->toOnnx(model, folder.document), done.coreSeconds, scores, stagesOf(done)};
}

const LevelSource& pickByShare(std::span<const LevelSource> sources, Random& random) {
  double left = 0;
  for (const LevelSource& source : sources) left += source.share;
  left *= random.uniform();
  return *std::find_if(sources.begin(), sources.end() - 1,
                       [&](const LevelSource& source) { return (left -= source.share) < 0; });
}

Trained trainAgent(const GameFolder& folder, std::span<const LevelSource> sources, const Card& card,
                   const TrainingSetup& setup, Progress& progress) {
  const OwnThread thread(setup.device);
  Model model = untrainedModel(folder, card);
  std::string selection;
  for (const auto& [share, levels] : sources) selection += fixed(share, 6) + contentHash(toText(levels));
  model.card.corpusHash = contentHash(selection);
  LevelEnv env(model.game, sources);
  const auto trainer = makePpoTrainer(model, env, {.updates = updatesOf(card)}, thread.hardware);
  const TrainingState done =
      takeSteps(*trainer, model, folder.document, setup, progress, [](TrainingState&) {});
  return {trainer->toOnnx(model, folder.document), done.coreSeconds};
}

}  // namespace tw
