// Times the core in process, on one thread, and prints JSON for main.mjs. It also writes the baseline
// for sampling: a generator of the paper's shape on its 32 x 32 canvas. Its weights are untrained,
// which makes no difference to its speed.
#include <algorithm>
#include <chrono>
#include <nlohmann/json.hpp>

#include "native/io/library.hpp"
#include "native/io/progress.hpp"
#include "native/train/generator.hpp"
#include "shared/sim/run_search.hpp"

namespace tw {
namespace {

constexpr int kLevels = 1000;
constexpr std::uint64_t kSeed = 77;

double secondsOf(const std::function<void()>& work) {
  const auto began = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}

Json timeGame(const GameFolder& folder) {
  const Game& game = folder.game;
  const CorpusMaker maker(game, loadLevels({folder.example()}, game.alphabet()), "example");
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
    for (const Level& level : levels)
      finished.add(searchForRun(Simulation(game, level), game.goal.symbol).has_value());
    figure["finishedInSimulation"] = describe(finished);
  }
  return figures;
}

void writePaperShapedGenerator(const GameFolder& folder, const Path& file) {
  Json document = Field::parse(folder.document, "game.json").json();
  document["rows"] = document["columns"] = 32;
  const Model model{parseGame(document.dump(), "game.json"), {.family = Family::kVanilla, .recipe = "paper"}};
  Network network = makeGenerator(model, Random(kSeed));
  writeFile(file, exportGenerator(network, model, document.dump()));
}

}  // namespace
}  // namespace tw

int main(int argc, char** argv) try {
  using namespace tw;
  const GameFolder mario("mario");
  writePaperShapedGenerator(mario, argc > 1 ? argv[1] : "paper.onnx");
  print(Json{{"mario", timeGame(mario)}, {"cave", timeGame(GameFolder("cave"))}}.dump() + "\n");
} catch (const std::exception& error) {
  tw::tell(error.what());
  return 1;
}
