// Times the core in process, on one thread, and prints JSON for main.mjs. It also writes the baseline
// for sampling: a generator of the paper's shape on its 32 x 32 canvas. Its weights are untrained,
// which makes no difference to its speed.
#include <ATen/Parallel.h>

#include <algorithm>
#include <ctime>
#include <nlohmann/json.hpp>

#include "native/io/library.hpp"
#include "native/io/progress.hpp"
#include "native/train/generator.hpp"
#include "native/train/level_env.hpp"
#include "shared/corpus/hills.hpp"

namespace tw {
namespace {

constexpr int kPaperCanvas = 32;
constexpr int kLevels = 1000;
constexpr std::uint64_t kSeed = 77;

double secondsOf(const std::function<void()>& work) {
  const std::clock_t began = std::clock();
  work();
  return static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC;
}

std::string onPaperCanvas(const GameFolder& folder) {
  Json document = Field::parse(folder.document, "game.json").json();
  document["rows"] = document["columns"] = kPaperCanvas;
  return document.dump();
}

Json timeGame(const GameFolder& folder) {
  const Game& game = folder.game;
  const CorpusMaker maker(game, folder.recipe, loadLevels({folder.example()}, game.alphabet()), "example");
  Json figures;
  Judge judge(game);
  for (const bool playable : {true, false}) {
    Json& figure = figures[playable ? "playable" : "unplayable"];
    std::vector<Level> levels;
    figure["make"] = secondsOf([&] { levels = maker.make({playable, 2}, kLevels, kSeed); }) / kLevels;
    // Each pass goes over all the levels, so the processor cannot learn any one level's branches.
    std::array<double, 21> passes{};
    for (double& seconds : passes) {
      seconds = secondsOf([&] {
        for (const Level& level : levels) judge(level);
      });
    }
    std::ranges::sort(passes);
    figure["judge"] = passes[passes.size() / 2] / kLevels;
    Rate finished;
    for (const Level& level : levels) finished.add(!searchForRun(Simulation(game, level)).run.empty());
    figure["finishedInSimulation"] = describe(finished);
  }
  return figures;
}

/// Core-seconds of one generator step with its 5 critic steps, as we run it and as the authors do.
Json timePaperStep(const GameFolder& folder, Family family) {
  constexpr int kFirstUsualStep = 25;
  const CorpusMaker maker(folder.game, folder.recipe, loadLevels({folder.example()}, folder.game.alphabet()),
                          "example");
  Corpus corpus;
  for (const CorpusClass kind : corpusClasses(folder.recipe))
    corpus.push_back({kind, maker.make(kind, 20, kSeed)});
  Corpus padded = corpus;
  for (CorpusPart& part : padded) {
    for (Level& level : part.levels) {
      Level canvas = Level::filled(kPaperCanvas, kPaperCanvas, folder.game.empty());
      for (int i = 0; i < level.size(); ++i) canvas[level.position(i)] = level.tiles[i];
      level = canvas;
    }
  }
  const Card card{.family = family, .recipe = "paper", .steps = 100};
  const Model ours = untrainedModel(folder, card);
  const Model theirs = untrainedModel(parseDefinition(onPaperCanvas(folder), "game.json"), card);
  const std::array trainers{makeGanTrainer(ours, corpus, {}),
                            makeGanTrainer(theirs, padded, {.halves = false})};
  std::array<std::array<double, 9>, 2> seconds{};
  Random random(kSeed);
  for (int round = 0; round < std::ssize(seconds[0]); ++round) {
    for (const int i : {0, 1})
      seconds[i][round] = secondsOf([&] { trainers[i]->step(kFirstUsualStep + round, random); });
  }
  for (auto& rounds : seconds) std::ranges::sort(rounds);
  return {{"ours", seconds[0][4]}, {"theirs", seconds[1][4]}};
}

/// Seconds for one decision in the simulation, with its camera picture and a share of starting episodes.
double timeDecision(const GameFolder& folder) {
  const Game& game = folder.game;
  constexpr int kDecisions = 200000;
  const std::vector<Level> levels =
      makeDistinctHills(game, folder.recipe.hills.value_or(HillSettings()), 3, 100, kSeed);
  const std::array sources{LevelSource{1, levels}};
  LevelEnv env(game, sources);
  Random random(kSeed);
  std::array<std::uint8_t, kCameraPixels> pixels{};
  return secondsOf([&] {
           env.begin(0, random);
           for (int i = 0; i < kDecisions; ++i) {
             env.look(0, pixels);
             if (env.act(0, random.below(3)).over) env.begin(0, random);
           }
         }) /
         kDecisions;
}

void writePaperShapedGenerator(const GameFolder& folder, const Path& file) {
  const std::string document = onPaperCanvas(folder);
  const Model model =
      untrainedModel(parseDefinition(document, "game.json"), {.family = Family::kVanilla, .recipe = "paper"});
  Network network = makeGenerator(model, Random(kSeed));
  writeFile(file, exportGenerator(network, model, document));
}

}  // namespace
}  // namespace tw

int main(int argc, char** argv) try {
  using namespace tw;
  const GameFolder mario("mario");
  writePaperShapedGenerator(mario, argc > 1 ? argv[1] : "paper.onnx");
  at::set_num_threads(1);
  Json figures{{"decision", timeDecision(GameFolder("hills"))}};
  for (const char* name : {"mario", "cave"}) {
    const GameFolder folder(name);
    figures[name] = timeGame(folder);
    for (const Family family : {Family::kVanilla, Family::kRumi})
      figures[name]["paperStep"][nameOf(family)] = timePaperStep(folder, family);
  }
  print(figures.dump() + "\n");
} catch (const std::exception& error) {
  tw::tell(error.what());
  return 1;
}
