#include "shared/sim/clumsy_player.hpp"
#include "tests/support/games.hpp"

namespace tw::test {
namespace {

double failures(const Level& level, Clumsiness clumsiness = {.runs = 200}) {
  const Analysis analysis = Judge(gameOf("meadow")).analyse(level);
  REQUIRE(analysis.verdict.playable());
  return failureRate(gameOf("meadow"), level, analysis.solution, clumsiness);
}

Level over(std::string_view walk, std::string_view ground) {
  const std::string sky(walk.size(), '-');
  return levelOf({sky, sky, sky, sky, walk, ground});
}

TEST_CASE("a clumsy player never fails on flat ground, and fails more often the more there is to get wrong") {
  CHECK(failures(over("-{----------------}-", "XXXXXXXXXXXXXXXXXXXX")) == 0);
  const double onePit = failures(over("-{----------------}-", "XXXXXXXX---XXXXXXXXX"));
  const double pillars = failures(over("-{----------------}-", "XXX---X---X---X---XX"));
  CHECK(onePit < 0.3);
  CHECK(pillars > 2 * onePit);
  CHECK(failures(over("-{---^--e--^--e---}-", "XXXXXXXXXXXXXXXXXXXX")) > 0);
}

TEST_CASE("without its errors the player finishes nearly every example, so it is they that make it fail") {
  Rate finished;
  for (const Level& level : examplesOf(gameOf("meadow")))
    finished.add(failures(level, {.runs = 1, .percent = 0}) == 0);
  CHECK(finished.share() >= 0.75);
}

TEST_CASE("a game that the clumsy player cannot play has no difficulty") {
  std::string rules = gameText("maze");
  rules.replace(rules.find(R"("symmetry")"), 10, R"("difficulty")");
  CHECK_REFUSED(parseGame(rules, "game.json"), "cannot play this game");
}

}  // namespace
}  // namespace tw::test
