#include "shared/study/score_rows.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace tw {
namespace {

/// Scores whose rates do not all count the same samples stay as they are.
Json toRow(const Json& scores, std::vector<std::string>& names) {
  const Json& count = scores["distinct"]["count"];
  Json row = Json::array({count});
  for (const auto& [name, score] : scores.items()) {
    if (score.is_object() && score["count"] != count) return scores;
    if (std::ranges::count(names, name) == 0) names.push_back(name);
    row[1 + (std::ranges::find(names, name) - names.begin())] =
        score.is_object() ? Json::array({score["hits"]}) : score;
  }
  return row;
}

Json fromRow(const Field& row, std::span<const std::string> names) {
  const std::vector<Field> values = row.items(1, names.size() + 1);
  Json scores = Json::object();
  for (std::size_t i = 1; i < values.size(); ++i) {
    const Json& value = values[i].json();
    scores[names[i - 1]] = value.is_array()
                               ? Json{{"hits", values[i].items(1, 1)[0].json()}, {"count", values[0].json()}}
                               : value;
  }
  return scores;
}

}  // namespace

std::string resultsTextForLink(const Results& results) {
  Json json = Json::parse(compactResultsText(results));
  std::vector<std::string> names;
  for (Json& arm : json["arms"]) {
    for (Json& run : arm["runs"]) {
      if (run.contains("scores")) run["scores"] = toRow(run["scores"], names);
    }
  }
  if (!names.empty()) json["scoreNames"] = names;
  return json.dump();
}

std::string withNamedScores(const Field& root) {
  const std::vector<std::string> names = root["scoreNames"].strings();
  Json json = root.json();
  json.erase("scoreNames");
  const std::vector<Field> arms = root["arms"].items();
  for (std::size_t arm = 0; arm < arms.size(); ++arm) {
    const std::vector<Field> runs = arms[arm]["runs"].items();
    for (std::size_t run = 0; run < runs.size(); ++run) {
      const auto scores = runs[run].find("scores");
      if (scores && scores->json().is_array())
        json["arms"][arm]["runs"][run]["scores"] = fromRow(*scores, names);
    }
  }
  return json.dump();
}

}  // namespace tw
