#include "shared/base/bytes.hpp"
#include "shared/sim/run_search.hpp"
#include "tests/support/games.hpp"

namespace tw::test {
namespace {

bool canFinish(const Game& game, const Level& level) {
  return !searchForRun(Simulation(game, level)).run.empty();
}

}  // namespace

TEST_CASE("at least 99% of playable levels can be finished, and each run found replays to a win") {
  for (const Game* game : {&mario(), &cave()}) {
    Rate finished;
    for (const Level& level : levelsOf(smallCorpus(*game), true)) {
      const Simulation simulation(*game, level);
      const auto run = searchForRun(simulation).run;
      finished.add(!run.empty());
      if (run.empty()) continue;
      Player player = simulation.spawn();
      for (const Controls controls : run) simulation.step(player, controls);
      REQUIRE(player.fate == Fate::kWon);
    }
    CHECK(finished.share() >= 0.99);
  }
}

TEST_CASE("what is plainly impossible stays so") {
  CHECK(canFinish(mario(), levelOf({"---", "--}", "-XX", "-XX", "-XX", "{XX", "XXX"})));
  CHECK_FALSE(canFinish(mario(), levelOf({"---", "--}", "-XX", "-XX", "-XX", "-XX", "{XX", "XXX"})));
  CHECK_FALSE(canFinish(cave(), levelOf({"{X", "X}"})));
  const Simulation pit(mario(), levelOf({"{-}", "--X"}));
  Player player = pit.spawn();
  for (int tick = 0; tick < kTicksPerSecond; ++tick) pit.step(player, {});
  CHECK(player.fate == Fate::kFell);
}

TEST_CASE("random play never enters a solid tile, and is the same natively and in WebAssembly") {
  std::string trace;
  Random random(6);
  for (const Game* game : {&mario(), &cave()}) {
    for (const Level& level : smallCorpus(*game)[5].levels) {
      const Simulation simulation(*game, level);
      Player player = simulation.spawn();
      for (int move = 0; move < 40; ++move) {
        const Controls controls{std::min(1, random.below(4) - 1), random.below(3) - 1, random.below(2) == 0};
        for (int tick = 0; tick < 10; ++tick) simulation.step(player, controls);
        const Position at{player.y / kUnitsPerTile, player.x / kUnitsPerTile};
        REQUIRE((at.row >= level.rows || game->isOpen(level[at])));
      }
      trace += text(player.x, ' ', player.y, ' ', player.ticks, ' ');
    }
  }
  CHECK(contentHash(trace) == "8b7fa7a0");
}

}  // namespace tw::test
