// Scores for people and as JSON.
#include <cmath>
#include <nlohmann/json.hpp>

#include "shared/judge/scores.hpp"

namespace tw {
namespace {

/// Calls `visit(key, label, member)` for every score, so that its forms cannot drift apart.
void forEachScore(auto& scores, const auto& visit) {
  visit("usable", "usable", scores.rates.usable);
  visit("playable", "playable", scores.rates.playable);
  visit("correct", "correct", scores.rates.correct);
  visit("wellFormed", "well-formed", scores.rates.wellFormed);
  visit("playableAndCorrect", "playable and correct", scores.rates.playableAndCorrect);
  visit("distinct", "distinct", scores.distinct);
  visit("copies", "copies", scores.copies);
  visit("spread", "spread", scores.spread);
  visit("patternKl", "pattern KL", scores.patternKl);
  visit("pathRatio", "path ratio", scores.pathRatio);
  visit("density", "density", scores.meanShape.density);
  visit("linearity", "linearity", scores.meanShape.linearity);
  visit("leniency", "leniency", scores.meanShape.leniency);
}

double rounded(double value) { return std::round(value * 1e5) / 1e5; }

Json written(const Rate& rate) {
  const auto [low, high] = rate.interval();
  return {{"hits", rate.hits}, {"count", rate.count}, {"low", rounded(low)}, {"high", rounded(high)}};
}
Json written(std::optional<double> value) { return value ? Json(rounded(*value)) : Json(); }

void read(const Field& scores, std::string_view key, Rate& rate) {
  const int count = scores[key]["count"].integer(0, INT32_MAX);
  rate = {scores[key]["hits"].integer(0, count), count};
}
void read(const Field& scores, std::string_view key, double& value) { value = scores[key].number(0, 1e6); }
void read(const Field& scores, std::string_view key, std::optional<double>& value) {
  if (scores.find(key)) read(scores, key, value.emplace());
}

}  // namespace

std::string describe(std::optional<double> score) { return score ? fixed(*score, 3) : "not defined"; }

Table describe(const Scores& scores) {
  Table lines;
  forEachScore(scores,
               [&](auto, const char* name, const auto& value) { lines.push_back({name, describe(value)}); });
  return lines;
}

void appendScores(Table& table, const Scores& scores) {
  const Json flat = toJson(scores).flatten();
  for (const auto& [path, value] : flat.items()) {
    if (table.size() == 2) table.front().push_back(path.substr(1));
    table.back().push_back(value.is_null() ? "" : value.dump());
  }
}

Json toJson(const Scores& scores) {
  Json json;
  forEachScore(scores, [&](const char* key, auto, const auto& value) { json[key] = written(value); });
  return json;
}

Scores parseScores(const Field& field) {
  Scores scores;
  forEachScore(scores, [&](const char* key, auto, auto& value) { read(field, key, value); });
  return scores;
}

}  // namespace tw
