#include "shared/study/results.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "shared/study/baselines.hpp"
#include "shared/study/score_rows.hpp"

namespace tw {
namespace {

constexpr int kResultsVersion = 2;

Json compactScores(const Scores& scores) {
  const Json whole = toJson(scores);
  Json json;
  for (const auto& [key, score] : whole.items()) {
    if (score.is_number()) json[key] = score;
    if (key != "reasons" && key != "measures" && score.is_object())
      json[key] = {{"hits", score["hits"]}, {"count", score["count"]}};
  }
  return json;
}

Json toJson(const Run& run, bool compact) {
  Json json{{"seed", run.seed}, {"coreSeconds", std::lround(run.coreSeconds)}};
  if (run.onGpu) json["onGpu"] = true;
  if (!compact && !run.model.empty()) json["model"] = run.model;
  if (!run.ticks.empty()) {
    json["ticks"] = run.ticks;
    return json;
  }
  json["scores"] = compact ? compactScores(run.scores) : tw::toJson(run.scores);
  if (!compact && !run.levels.empty()) json["levels"] = run.levels;
  if (!compact && !run.stages.empty()) json["stages"] = tw::toJson(run.stages);
  return json;
}

Json toJson(const Results& results, bool compact) {
  Json json{{"format", "tilewright-results"},
            {"version", kResultsVersion},
            {"title", results.title},
            {"method", results.method}};
  for (const Arm& arm : results.arms) {
    Json item{{"game", arm.game},
              {"label", arm.label},
              {"model", nameOf(arm.card.family)},
              {"recipe", arm.card.recipe},
              {"steps", arm.card.steps}};
    if (arm.card.features) item["features"] = *arm.card.features;
    if (!arm.published.empty()) item["published"] = arm.published;
    for (const Run& run : arm.runs) item["runs"].push_back(toJson(run, compact));
    json["arms"].push_back(item);
  }
  for (const Test& test : results.tests)
    json["tests"].push_back(
        {{"game", test.game}, {"label", test.label}, {"levels", compact ? "" : test.levels}});
  return json;
}

/// `levelsInTests` has a number for each test of the arm's game, which is 0 until a run has shown it.
Run readRun(const Field& item, int version, Family family, std::span<std::size_t> levelsInTests) {
  const std::size_t tests = levelsInTests.size();
  Run run{item["seed"].integer(0, INT32_MAX), item["coreSeconds"].number(0, 1e9), item.flag("onGpu")};
  if (const auto model = item.find("model")) {
    run.model = model->string();
    if (!isName(run.model)) model->refuse("is not a model's name");
  }
  if (family == Family::kAgent) {
    item.allowOnly("seed coreSeconds onGpu model ticks");
    if (tests == 0) item.refuse("is an agent's run, but its game has no tests");
    for (const Field& test : item["ticks"].items(tests, tests)) {
      std::size_t& levels = levelsInTests[run.ticks.size()];
      std::vector<int>& times = run.ticks.emplace_back();
      for (const Field& ticks : test.items(1)) times.push_back(ticks.integer(0, kTimeLimit));
      if (levels > 0 && times.size() != levels)
        test.refuse("has ", counted(std::ssize(times), "time"), ", but the runs before it have ", levels,
                    " in this test");
      levels = times.size();
    }
    return run;
  }
  item.allowOnly("seed coreSeconds onGpu model scores levels stages");
  run.scores = parseScores(item["scores"], version);
  if (const auto levels = item.find("levels")) run.levels = levels->string();
  if (const auto stages = item.find("stages")) run.stages = parseStages(*stages);
  return run;
}

}  // namespace

std::vector<int> Arm::seeds() const {
  std::vector<int> all;
  for (const Run& run : runs) all.push_back(run.seed);
  return all;
}

std::vector<const Test*> Results::testsOf(std::string_view game) const {
  std::vector<const Test*> found;
  for (const Test& test : tests) {
    if (test.game == game) found.push_back(&test);
  }
  return found;
}

Published parsePublished(const Field& field) {
  field.allowOnly("correct playable playableAndCorrect");
  Published figures;
  for (const auto& [score, figure] : field.members()) figures[score] = figure.number(0, 100);
  return figures;
}

Results parseResults(std::string_view document, std::string_view source) {
  if (document.size() > kMaxResultsBytes) refuse(source, ": is larger than the limit of 64 MB for results");
  const Field root = Field::parse(document, source, "results", kResultsVersion);
  if (root.find("scoreNames")) return parseResults(withNamedScores(root), source);
  const int version = root["version"].integer(1, kResultsVersion);
  root.allowOnly("format version title method arms tests");
  Results results{root["title"].string(), root["method"].string()};
  if (const auto tests = root.find("tests")) {
    for (const Field& item : tests->items(0, 100)) {
      item.allowOnly("game label levels");
      results.tests.push_back({item["game"].string(), item["label"].string(), item["levels"].string()});
    }
  }
  std::map<std::string, std::vector<std::size_t>> levelsInTests;
  for (const Field& item : root["arms"].items(1, 1000)) {
    item.allowOnly("game label model recipe features steps published runs");
    Arm arm{item["game"].string(),
            item["label"].string(),
            {.family = readFamily(item["model"]),
             .recipe = item["recipe"].string(),
             .steps = item["steps"].integer(0, INT32_MAX)}};
    if (const auto features = item.find("features")) arm.card.features = features->integer(0, 64);
    if (const auto published = item.find("published")) arm.published = parsePublished(*published);
    // Version 1 called the search the fastest, which it is not.
    if (const Baseline* baseline = findBaseline(arm.card.recipe); baseline != nullptr && version == 1)
      arm.label = baseline->label;
    std::vector<std::size_t>& levels = levelsInTests[arm.game];
    levels.resize(results.testsOf(arm.game).size());
    for (const Field& run : item["runs"].items(1, 1000))
      arm.runs.push_back(readRun(run, version, arm.card.family, levels));
    results.arms.push_back(std::move(arm));
  }
  return results;
}

std::string resultsText(const Results& results) { return toJson(results, false).dump() + "\n"; }

std::string compactResultsText(const Results& results) { return toJson(results, true).dump(); }

}  // namespace tw
