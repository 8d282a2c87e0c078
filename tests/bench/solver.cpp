// Times the solver in process, on one thread, and prints JSON for solver.mjs.
//   bench-solver analyse GAME FILE   seconds for all that Judge::analyse gives, a level
//   bench-solver plain FILE          seconds for a plain search of all its Sokoban levels, and their moves
//   bench-solver agreement GAME      how often a search in play agrees with the judge
//   bench-solver fail GAME FILE      how often fresh clumsy runs fail each level
#include <algorithm>
#include <ctime>
#include <nlohmann/json.hpp>

#include "native/io/library.hpp"
#include "native/io/parallel.hpp"
#include "native/io/progress.hpp"
#include "shared/sim/clumsy_player.hpp"
#include "tests/bench/plain_sokoban.hpp"

namespace tw {
namespace {

double secondsSince(std::clock_t began) { return static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC; }

Json timeAnalysis(const Game& game, const Path& file) {
  const std::vector<Level> levels = loadLevels({file}, game.alphabet());
  Judge judge(game);
  std::array<double, 21> passes{};
  for (double& seconds : passes) {
    const std::clock_t began = std::clock();
    for (const Level& level : levels) judge.analyse(level);
    seconds = secondsSince(began) / static_cast<double>(levels.size());
  }
  std::ranges::sort(passes);
  return passes[passes.size() / 2];
}

Json timePlainSearch(const Path& file) {
  const std::vector<Level> levels = loadLevels({file}, GameFolder("crates").game.alphabet());
  std::vector<int> moves;
  const std::clock_t began = std::clock();
  for (const Level& level : levels) moves.push_back(plainFewestMoves(level));
  return {{"seconds", secondsSince(began)}, {"moves", moves}};
}

/// With other luck than the measure's. Nobody finishes an unplayable level.
Json measureFailures(const Game& game, const Path& file) {
  Json rates = Json::array();
  Judge judge(game);
  for (const Level& level : loadLevels({file}, game.alphabet()))
    rates.push_back(
        judge(level).playable() ? failureRate(game, level, judge.solution(), {.runs = 100, .seed = 77}) : 1);
  return rates;
}

Json measureAgreement(const GameFolder& folder) {
  constexpr int kLevels = 500;
  constexpr std::uint64_t kSeed = 77;
  // Patterns make unplayable levels as readily as playable ones, which search does not.
  const CorpusMaker maker(folder.game, {.classes = {2}, .windows = true, .keepRows = true},
                          loadLevels({folder.example()}, folder.game.alphabet()), "example");
  std::array<Rate, 2> finished;
  inParallel(2, [&](int playable) {
    for (const Level& level : maker.make({playable == 1, 2}, kLevels, kSeed))
      finished[playable].add(!searchForRun(Simulation(folder.game, level)).run.empty());
  });
  return {{"levels", kLevels}, {"playable", finished[1].hits}, {"unplayable", finished[0].hits}};
}

}  // namespace
}  // namespace tw

int main(int argc, char** argv) try {
  using namespace tw;
  const std::vector<std::string> words(argv + 1, argv + argc);
  const Json figures = words.at(0) == "plain"     ? timePlainSearch(words.at(1))
                       : words.at(0) == "fail"    ? measureFailures(GameFolder(words.at(1)).game, words.at(2))
                       : words.at(0) == "analyse" ? timeAnalysis(GameFolder(words.at(1)).game, words.at(2))
                                                  : measureAgreement(GameFolder(words.at(1)));
  print(figures.dump() + "\n");
} catch (const std::exception& error) {
  tw::tell(error.what());
  return 1;
}
