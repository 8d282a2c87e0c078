#include <algorithm>
#include <cmath>

#include "shared/base/bytes.hpp"
#include "shared/sim/episode.hpp"
#include "shared/study/rescoring.hpp"
#include "shared/study/result_tables.hpp"
#include "tests/support/games.hpp"

namespace tw::test {
namespace {

Run runWith(int seed, Rate rate) {
  return {.seed = seed, .scores = {.rates = {rate, rate, rate, rate, rate, rate, rate}, .distinct = rate}};
}

Arm ganArm(Family family, std::optional<int> features, int hits, double published) {
  return {"mario",
          "",
          {.family = family, .recipe = "paper", .features = features, .steps = 7},
          {runWith(1, {hits, 100})},
          {{"playable", published}, {"playableAndCorrect", published}}};
}

Arm lstmArm(std::string label, std::initializer_list<int> hitsOf3000) {
  Arm arm{"cave", std::move(label)};
  for (const int hits : hitsOf3000)
    arm.runs.push_back(runWith(static_cast<int>(arm.runs.size()), {hits, 3000}));
  return arm;
}

/// Its levels take from 100 to 1,090 ticks, and each seed's runs take `delays` more.
Arm agentArm(const std::string& name, std::initializer_list<int> delays) {
  Arm arm{"hills", name, {.family = Family::kAgent, .recipe = name}};
  for (const int delay : delays) {
    Run& run = arm.runs.emplace_back(Run{.seed = static_cast<int>(arm.runs.size()), .ticks = {{}}});
    for (int level = 0; level < 100; ++level) run.ticks[0].push_back(100 + 10 * level + delay);
  }
  return arm;
}

std::string allTables(const Results& results) {
  std::string all;
  for (const ResultTable& table : tablesOf(results)) all += toAlignedText(toTable(table));
  return all;
}

/// Arms cut from the results that version 1 shipped.
Results versionOne(std::string_view name) {
  return parseResults(fileText(text("tests/fixtures/version-1/", name, ".json")), name);
}

}  // namespace

TEST_CASE("GANs fall into the paper's tables, and classes are averaged") {
  const Results results{.arms = {ganArm(Family::kCgan, {}, 80, 75.4), ganArm(Family::kRumi, 1, 10, 20),
                                 ganArm(Family::kRumi, 2, 30, 40)}};
  const std::vector<ResultTable> tables = tablesOf(parseResults(resultsText(results), "results"));
  REQUIRE(tables.size() == 2);
  CHECK(toTable(tables[0])[1] ==
        std::vector<std::string>{"Mario, playable", "", "",
                                 "80.0% (80 of 100; 71.1–86.7%; 1 seed), paper 75.4%"});
  CHECK(tables[1].title.starts_with("Table 4"));
  CHECK(toTable(tables[1])[1][2] == "20.0% (40 of 200; 15.0–26.1%; 1 seed), paper 30.0%");
  CHECK(!tables[1].rows[0].cells[1].arm);
  CHECK(tables[1].rows[2].cells[1].arm == 2);
}

TEST_CASE("two arms of one GAN get plain rows, so that neither is hidden") {
  const std::vector<ResultTable> tables =
      tablesOf({.arms = {ganArm(Family::kRumi, 1, 10, 20), ganArm(Family::kRumi, 1, 30, 40)}});
  REQUIRE(tables.size() == 2);
  CHECK(tables[0].rows.size() == 2);
  CHECK(toTable(tables[1])[1][1] == "+20.0 points (one seed cannot tell)");
}

TEST_CASE("a generator's interval covers its seeds, and only a paired difference is called clear") {
  const std::vector<ResultTable> tables =
      tablesOf({.arms = {lstmArm("a", {2200, 2490, 2484}), lstmArm("b", {2286, 2505, 2385}),
                         lstmArm("c", {2320, 2610, 2604})}});
  const Interval interval = tables[0].rows[0].cells[0].interval;
  CHECK((interval.low < 2200.0 / 3000 && interval.high > 2490.0 / 3000));
  CHECK(tables[1].rows[0].cells[0].detail.ends_with("no clear difference"));
  // Well inside the first arm's interval, but ahead with every seed.
  CHECK(tables[0].rows[2].cells[0].rate.value_or(Rate()).share() < interval.high);
  CHECK(tables[1].rows[1].cells[0].detail.ends_with("clearly higher"));
}

TEST_CASE("an agent is best only if it clearly beats every other") {
  const auto differences = [](std::vector<Arm> arms) {
    return toTable(tablesOf({.arms = std::move(arms), .tests = {{"hills", "T"}}}).back());
  };
  const Table clear =
      differences({agentArm("a", {20, 31, 40}), agentArm("b", {10, 20, 30}), agentArm("search", {0})});
  CHECK(clear[1][1].ends_with("clearly slower)"));
  CHECK(clear[2][1] == "best (clearly ahead of 1 of 1 other agent)");
  CHECK(differences({agentArm("a", {20, 15, 40}), agentArm("b", {10, 20, 30})})[2][1].starts_with("leader"));
  CHECK(differences({agentArm("a", {200}), agentArm("b", {10})})[1][1] == "+3.80 s (one seed cannot tell)");
}

TEST_CASE("an agent's time-outs count as the limit, and its interval covers seeds and levels") {
  const EvalStats stats = evalStatsOf(std::array{10 * kTicksPerSecond, 0});
  CHECK(stats.finished == Rate{1, 2});
  CHECK(stats.meanSeconds == 20);
  CHECK(stats.deviation == doctest::Approx(std::sqrt(200)));

  const Results results{.arms = {{"hills",
                                  "A",
                                  {.family = Family::kAgent, .recipe = "a"},
                                  {{.ticks = {{500, 500}}}, {.ticks = {{500, 0}}}}}},
                        .tests = {{"hills", "T"}}};
  const std::vector<ResultTable> tables = tablesOf(parseResults(resultsText(results), "results"));
  REQUIRE(tables.size() == 5);
  CHECK(toTable(tables[0])[1][1] == "75.0% (3 of 4; 0.0–100.0%; 2 seeds)");
  CHECK(tables[1].rows[0].cells[0].value == "15.00 s");
  // Seeds that agree leave the doubt that comes from the levels: 1.96 standard errors are 1.13 s.
  const Results agreed{.arms = {agentArm("a", {5, 5, 5})}, .tests = {{"hills", "T"}}};
  CHECK(toTable(tablesOf(agreed)[1])[1][1] == "12.00 s (10.90–13.14; 3 seeds)");
  CHECK(runsTable(results).back().back() == "14.142");
}

TEST_CASE("runs that sat one test have a time for each of its levels") {
  Results results{.arms = {agentArm("a", {1, 2})}, .tests = {{"hills", "T"}}};
  results.arms[0].runs[1].ticks[0].pop_back();
  CHECK_REFUSED(parseResults(resultsText(results), "r.json"), "runs[1].ticks[0]: has 99 times");
}

TEST_CASE("results of version 1 open whole, with no old figure under a new name") {
  const Results results = versionOne("generators");
  const Run& run = results.arms.front().runs.front();
  CHECK((run.scores.spreadOfAll && !run.scores.spread && run.scores.pathRatio));
  CHECK((!run.levels.empty() && !run.stages.empty()));
  CHECK(allTables(results).find("spread of all samples, an older measure") != std::string::npos);
  CHECK(allTables(results).find("intact") == std::string::npos);
  for (const std::string& written : {resultsText(results), compactResultsText(results)})
    CHECK(runsTable(parseResults(written, "written")) == runsTable(results));

  const std::string agents = allTables(versionOne("agents"));
  CHECK((agents.find("Approximate A* search") != std::string::npos &&
         agents.find("Fastest") == std::string::npos));
}

TEST_CASE("an older run is scored again, but only against the corpus that it was scored against") {
  Run run = versionOne("generators").arms.front().runs.front();
  const Rate usable = run.scores.rates.usable;
  CHECK_FALSE(rescore(run, Reference(cave(), levelsOf(smallCorpus(cave()), true), false)));
  CHECK_FALSE(rescore(run, Reference(mario(), levelsOf(smallCorpus(mario()), true), true)));
  CHECK(hasOlderScores(run));
  const std::string corpus = gunzip(fileText("assets/games/cave/corpus.lvl.gz"), kMaxModelBytes, "corpus");
  REQUIRE(rescore(run, Reference(cave(), readLevels(corpus, cave().alphabet(), "corpus"), false)));
  CHECK((run.scores.spread && !run.scores.spreadOfAll && run.scores.rates.usable == usable));
}

TEST_CASE("a card of version 1 keeps its spread under the older name") {
  const Model model = readModel(fileText("assets/models/mario/retired/lstm.30645ba3.onnx"), "lstm");
  const Scores scores = model.card.scores.value_or(Scores());
  CHECK((scores.spreadOfAll && !scores.spread));
  const Table rows = describe(scores);
  const auto has = [&](std::string_view name) {
    return std::ranges::count(rows, name, [](const auto& row) { return row[0]; });
  };
  CHECK((has("spread of all") == 1 && has("spread") == 0 && has("intact") == 0));
}

TEST_CASE("the shipped results read back as they were written, with today's scores and every seed's levels") {
  for (const char* name : {"gan", "agents", "negatives"}) {
    const std::string document = fileText(text("assets/results/", name, ".json"));
    const Results results = parseResults(document, name);
    CHECK((resultsText(results) == document));
    if (!results.tests.empty()) continue;
    for (const Arm& arm : results.arms) {
      for (const Run& run : arm.runs) {
        CHECK((run.scores.rates.intact.count > 0 && !run.levels.empty() && !run.stages.empty()));
        CHECK((!hasOlderScores(run) || run.scores.distinct.count > kMostLevelsKept));
      }
    }
    if (results.arms.front().runs.front().scores.distinct.count > kMostLevelsKept) continue;
    const Run& run = results.arms.front().runs.front();
    Judge judge(mario());
    Rate playable;
    for (const Level& level : readLevels(unpackLevels(run.levels), mario().alphabet(), name))
      playable.add(judge(level).playable());
    CHECK(playable == run.scores.rates.playable);
  }
}

}  // namespace tw::test
