#include <cmath>

#include "shared/sim/episode.hpp"
#include "shared/study/sheets.hpp"
#include "tests/support/games.hpp"

namespace tw::test {
namespace {

Arm ganArm(Family family, std::optional<int> features, int hits, double published) {
  Run run{.seed = 1};
  run.scores.rates.playable = run.scores.rates.playableAndCorrect = {hits, 100};
  return {"mario",
          "",
          {.family = family, .recipe = "paper", .features = features, .steps = 7},
          {run},
          {{"playable", published}, {"playableAndCorrect", published}}};
}

}  // namespace

TEST_CASE("GANs fall into the paper's tables, and classes are averaged") {
  const Results results{.arms = {ganArm(Family::kCgan, {}, 80, 75.4), ganArm(Family::kRumi, 1, 10, 20),
                                 ganArm(Family::kRumi, 2, 30, 40)}};
  const std::vector<Sheet> sheets = sheetsOf(parseResults(resultsText(results), "results"));
  REQUIRE(sheets.size() == 2);
  CHECK(toTable(sheets[0])[1] ==
        std::vector<std::string>{"Mario, playable", "", "", "80.0% (80 of 100; 71.1–86.7%), paper 75.4%"});
  CHECK(sheets[1].title.starts_with("Table 4"));
  CHECK(toTable(sheets[1])[1][2] == "20.0% (40 of 200; 15.0–26.1%), paper 30.0%");
  CHECK(!sheets[1].rows[0].cells[1].arm);
  CHECK(sheets[1].rows[2].cells[1].arm == 2);
}

TEST_CASE("two arms of one GAN get plain rows, so that neither is hidden") {
  const std::vector<Sheet> sheets =
      sheetsOf({.arms = {ganArm(Family::kRumi, 1, 10, 20), ganArm(Family::kRumi, 1, 30, 40)}});
  REQUIRE(sheets.size() == 1);
  CHECK(sheets[0].rows.size() == 2);
}

TEST_CASE("an agent's time-outs count as the limit, and its seeds give the interval") {
  const Showing showing = showingOf(std::array{10 * kTicksPerSecond, 0});
  CHECK(showing.finished == Rate{1, 2});
  CHECK(showing.meanSeconds == 20);
  CHECK(showing.deviation == doctest::Approx(std::sqrt(200)));

  const Results results{.arms = {{"hills",
                                  "A",
                                  {.family = Family::kAgent, .recipe = "a"},
                                  {{.ticks = {{500, 500}}}, {.ticks = {{500, 0}}}}}},
                        .tests = {{"hills", "T"}}};
  const std::vector<Sheet> sheets = sheetsOf(parseResults(resultsText(results), "results"));
  REQUIRE(sheets.size() == 3);
  CHECK(toTable(sheets[0])[1][1] == "75.0% (3 of 4; 50.0–100.0%)");
  CHECK(toTable(sheets[1])[1][1] == "15.00 s (10.00–20.00)");
  CHECK(runsTable(results).back().back() == "14.142");
}

TEST_CASE("the bootstrap interval of many values is the normal one") {
  std::vector<double> values(400);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = i % 2 == 0 ? -1 : 1;
  const auto [low, high] = bootstrap(values);
  CHECK(std::abs(high - 1.96 / 20) < 0.012);
  CHECK(std::abs(low + 1.96 / 20) < 0.012);
}

TEST_CASE("the shipped results read back as they were written, with every level that was scored") {
  for (const char* name : {"gan", "agents"}) {
    const std::string document = fileText(text("assets/results/", name, ".json"));
    const Results results = parseResults(document, name);
    CHECK((resultsText(results) == document));
    if (!results.tests.empty()) continue;
    const Run& run = results.arms.front().runs.front();
    Judge judge(mario());
    Rate playable;
    for (const Level& level : readLevels(unpackLevels(run.levels), mario().alphabet(), name))
      playable.add(judge(level).playable());
    CHECK(playable == run.scores.rates.playable);
  }
}

}  // namespace tw::test
