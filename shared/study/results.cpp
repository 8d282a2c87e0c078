#include "shared/study/results.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "shared/sim/episode.hpp"

namespace tw {
namespace {

Json toJson(const Run& run, bool compact) {
  Json json{{"seed", run.seed}, {"coreSeconds", std::lround(run.coreSeconds)}};
  if (run.onGpu) json["onGpu"] = true;
  if (!compact && !run.model.empty()) json["model"] = run.model;
  if (!run.ticks.empty()) {
    json["ticks"] = run.ticks;
    return json;
  }
  json["scores"] = tw::toJson(run.scores);
  for (Json& score : json["scores"]) {
    if (compact && score.is_object()) score = {{"hits", score["hits"]}, {"count", score["count"]}};
  }
  if (!compact && !run.levels.empty()) json["levels"] = run.levels;
  if (!compact && !run.stages.empty()) json["stages"] = tw::toJson(run.stages);
  return json;
}

Json toJson(const Results& results, bool compact) {
  Json json{
      {"format", "tilewright-results"}, {"version", 1}, {"title", results.title}, {"method", results.method}};
  for (const Arm& arm : results.arms) {
    Json item{{"game", arm.game},
              {"label", arm.label},
              {"model", kFamilyNames[static_cast<int>(arm.card.family)]},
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

Run readRun(const Field& item, Family family, std::size_t tests) {
  Run run{item["seed"].integer(0, INT32_MAX), item["coreSeconds"].number(0, 1e9), item.flag("onGpu")};
  if (const auto model = item.find("model")) {
    run.model = model->string();
    if (run.model.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-.") != std::string::npos)
      model->refuse("is not a model's name");
  }
  if (family == Family::kAgent) {
    item.allowOnly("seed coreSeconds onGpu model ticks");
    if (tests == 0) item.refuse("is an agent's run, but its game has no tests");
    for (const Field& test : item["ticks"].items(tests, tests)) {
      std::vector<int>& times = run.ticks.emplace_back();
      for (const Field& ticks : test.items(1)) times.push_back(ticks.integer(0, kTimeLimit));
    }
    return run;
  }
  item.allowOnly("seed coreSeconds onGpu model scores levels stages");
  run.scores = parseScores(item["scores"]);
  if (const auto levels = item.find("levels")) run.levels = levels->string();
  if (const auto stages = item.find("stages")) run.stages = parseStages(*stages);
  return run;
}

}  // namespace

Rate Arm::pooled(const std::function<Rate(const Scores&)>& rate) const {
  Rate all;
  for (const Run& run : runs) all += rate(run.scores);
  return all;
}

std::optional<double> Arm::mean(const std::function<std::optional<double>(const Run&)>& value) const {
  double sum = 0;
  int count = 0;
  for (const Run& run : runs) {
    if (const auto known = value(run)) {
      sum += *known;
      ++count;
    }
  }
  return count == 0 ? std::nullopt : std::optional(sum / count);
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
  const Field root = Field::parse(document, source, "results", 1);
  root.allowOnly("format version title method arms tests");
  Results results{root["title"].string(), root["method"].string()};
  if (const auto tests = root.find("tests")) {
    for (const Field& item : tests->items(0, 100)) {
      item.allowOnly("game label levels");
      results.tests.push_back({item["game"].string(), item["label"].string(), item["levels"].string()});
    }
  }
  for (const Field& item : root["arms"].items(1, 1000)) {
    item.allowOnly("game label model recipe features steps published runs");
    Arm arm{item["game"].string(),
            item["label"].string(),
            {.family = readFamily(item["model"]),
             .recipe = item["recipe"].string(),
             .steps = item["steps"].integer(0, INT32_MAX)}};
    if (const auto features = item.find("features")) arm.card.features = features->integer(0, 64);
    if (const auto published = item.find("published")) arm.published = parsePublished(*published);
    for (const Field& run : item["runs"].items(1, 1000))
      arm.runs.push_back(readRun(run, arm.card.family, results.testsOf(arm.game).size()));
    results.arms.push_back(std::move(arm));
  }
  return results;
}

std::string resultsText(const Results& results) { return toJson(results, false).dump() + "\n"; }

std::string compactResultsText(const Results& results) { return toJson(results, true).dump(); }

}  // namespace tw
