#include "shared/study/results.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

namespace tw {
namespace {

Json toJson(const Results& results, bool compact) {
  Json arms = Json::array();
  for (const Arm& arm : results.arms) {
    Json runs;
    for (const Run& run : arm.runs) {
      Json scores = tw::toJson(run.scores);
      for (Json& score : scores) {
        if (compact && score.is_object()) score = {{"hits", score["hits"]}, {"count", score["count"]}};
      }
      runs.push_back({{"seed", run.seed}, {"coreSeconds", std::lround(run.coreSeconds)}, {"scores", scores}});
    }
    arms.push_back({{"game", arm.game}, {"label", arm.label}, {"steps", arm.steps}, {"runs", runs}});
    if (!compact && !arm.levels.empty()) arms.back()["levels"] = arm.levels;
  }
  return {{"format", "tilewright-results"},
          {"version", 1},
          {"title", results.title},
          {"method", results.method},
          {"arms", arms}};
}

}  // namespace

Rate Arm::pooledUsable() const {
  Rate pooled;
  for (const Run& run : runs) {
    pooled.hits += run.scores.rates.usable.hits;
    pooled.count += run.scores.rates.usable.count;
  }
  return pooled;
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

Results parseResults(std::string_view document, std::string_view source) {
  const Field root = Field::parse(document, source, "results", 1);
  root.allowOnly("format version title method arms");
  Results results{root["title"].string(), root["method"].string()};
  for (const Field& item : root["arms"].items(1, 1000)) {
    item.allowOnly("game label steps runs levels");
    Arm arm{item["game"].string(), item["label"].string(), item["steps"].integer(0, INT32_MAX)};
    for (const Field& run : item["runs"].items(1, 1000)) {
      run.allowOnly("seed coreSeconds scores");
      arm.runs.push_back(
          {run["seed"].integer(0, INT32_MAX), run["coreSeconds"].number(0, 1e9), parseScores(run["scores"])});
    }
    if (const auto levels = item.find("levels")) arm.levels = levels->string();
    results.arms.push_back(std::move(arm));
  }
  return results;
}

std::string resultsText(const Results& results) { return toJson(results, false).dump(1) + "\n"; }

std::string compactResultsText(const Results& results) { return toJson(results, true).dump(); }

Table summaryTable(const Results& results) {
  Table table{
      {"game", "arm", "usable", "by seed", "spread", "pattern KL", "path ratio", "steps", "core-seconds"}};
  for (const Arm& arm : results.arms) {
    std::vector<std::string> bySeed;
    for (const Run& run : arm.runs) bySeed.push_back(percent(run.scores.rates.usable.share()));
    table.push_back({arm.game, arm.label, describe(arm.pooledUsable()), join(bySeed, ", "),
                     describe(arm.mean([](const Run& run) { return run.scores.spread; })),
                     describe(arm.mean([](const Run& run) { return run.scores.patternKl; })),
                     describe(arm.mean([](const Run& run) { return run.scores.pathRatio; })),
                     grouped(arm.steps),
                     fixed(arm.mean([](const Run& run) { return run.coreSeconds; }).value_or(0), 0)});
  }
  return table;
}

Table runsTable(const Results& results) {
  Table table{{"game", "arm", "steps", "seed", "coreSeconds"}};
  for (const Arm& arm : results.arms) {
    for (const Run& run : arm.runs) {
      table.push_back({arm.game, arm.label, text(arm.steps), text(run.seed), fixed(run.coreSeconds, 0)});
      appendScores(table, run.scores);
    }
  }
  return table;
}

}  // namespace tw
