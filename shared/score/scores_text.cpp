// Scores for people and as JSON.
#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "shared/judge/measures.hpp"
#include "shared/score/scores.hpp"

namespace tw {
namespace {

struct Name {
  const char* key;
  const char* label;
  const char* meaning;
};

/// Version 1 had these means and no others, each as a score of its own. They are still written so too.
constexpr std::array kFirstMeans{"density", "linearity", "leniency"};

/// Calls `visit(name, member)` for every score, so that its forms cannot drift apart.
void forEachScore(auto& scores, const auto& visit) {
  auto& rates = scores.rates;
  visit(Name{"sound", "sound", "playable, correct and intact, in any style"}, rates.sound);
  visit(Name{"usable", "usable", "sound, and in the corpus's style too"}, rates.usable);
  visit(Name{"playable", "playable", "can be won by the game's rules"}, rates.playable);
  visit(Name{"correct", "correct", "has the count and the targets that were asked for"}, rates.correct);
  visit(Name{"intact", "intact", "no structure is cut, and no wall is open"}, rates.intact);
  visit(Name{"wellFormed", "well-formed", "intact, with only the corpus's pairs"}, rates.wellFormed);
  visit(Name{"knownWindows", kKnownWindowsLabel, "well-formed, with only its 3 × 3 windows"},
        scores.knownWindows);
  visit(Name{"playableAndCorrect", "playable and correct", "Bazzaz & Cooper's measure"},
        rates.playableAndCorrect);
  visit(Name{"distinct", "distinct", "not a repeat of another sample"}, scores.distinct);
  visit(Name{"copies", "copies", "identical to a corpus level"}, scores.copies);
  visit(Name{"spread", "spread", "variety of usable levels; the corpus has 1"}, scores.spread);
  visit(Name{"solutionSpread", "solution spread", "variety of their solutions; the corpus has 1"},
        scores.solutionSpread);
  visit(Name{"spreadOfAll", "spread of all", "an older measure, which noise raises"}, scores.spreadOfAll);
  visit(Name{"patternKl", "pattern KL", "of 2 × 2 windows; the corpus has 0"}, scores.patternKl);
  visit(Name{"pathRatio", "path ratio", "path cost for the size; the corpus has 1"}, scores.pathRatio);
}

bool measured(const Rate& rate) { return rate.count > 0; }
bool measured(std::optional<double> value) { return value.has_value(); }

double rounded(double value) { return std::round(value * 1e5) / 1e5; }

Json written(const Rate& rate) {
  if (!measured(rate)) return {};
  const auto [low, high] = rate.interval();
  return {{"hits", rate.hits}, {"count", rate.count}, {"low", rounded(low)}, {"high", rounded(high)}};
}
Json written(std::optional<double> value) { return value ? Json(rounded(*value)) : Json(); }

void read(const Field& field, Rate& rate) {
  const int count = field["count"].integer(1, INT32_MAX);
  rate = {field["hits"].integer(0, count), count};
}
void read(const Field& field, double& value) { value = field.number(0, 1e9); }
void read(const Field& field, std::optional<double>& value) { read(field, value.emplace()); }

}  // namespace

std::string describe(std::optional<double> score) { return score ? fixed(*score, 3) : "not defined"; }

std::string describeSpread(const Scores& scores) {
  return describe(scores.spread) +
         (scores.solutionSpread ? ", of solutions " + describe(scores.solutionSpread) : "");
}

std::string headline(const Scores& scores) {
  const Rates& rates = scores.rates;
  const auto share = [](const Rate& rate, std::string_view quality) {
    return text(grouped(rate.hits), " of ", counted(rate.count, "level"), rate.hits == 1 ? " is " : " are ",
                quality);
  };
  if (rates.sound.count == 0 || rates.sound == rates.usable) return share(rates.usable, "usable.");
  const std::int64_t others = rates.sound.hits - rates.usable.hits;
  return text(share(rates.sound, "sound: playable, correct and with nothing broken. "), "Of those, ",
              grouped(others), others == 1 ? " is" : " are", " in another style than the corpus, and ",
              grouped(rates.usable.hits), " in its style (usable).");
}

Table describe(const Scores& scores) {
  Table lines;
  forEachScore(scores, [&](const Name& name, const auto& value) {
    if (measured(value)) {
      lines.push_back({name.label, describe(value), name.meaning});
    } else if (std::string_view(name.key) == "spread" && !scores.spreadOfAll) {
      // A rate is never shown without a word on variety.
      lines.push_back({name.label, describe(value),
                       measured(scores.copies) ? "needs two usable levels of the game's size or more"
                                               : "needs the corpus that the model learned from"});
    }
  });
  for (const auto& [name, value] : scores.means) {
    const auto kind = std::ranges::find(measureKinds(), name, &MeasureKind::name);
    lines.push_back({name, fixed(value, 3),
                     kind == measureKinds().end() ? "the mean" : text("the mean; ", kind->meaning)});
  }
  return lines;
}

Table describeReasons(const Scores& scores) {
  Table lines;
  for (const Reason& reason : scores.reasons) lines.push_back({counted(reason.levels, "level"), reason.what});
  return lines;
}

std::string report(const Scores& scores, const std::function<std::string(std::int64_t)>& nameLevel) {
  Table reasons = describeReasons(scores);
  for (std::size_t i = 0; nameLevel && i < reasons.size(); ++i) {
    if (const auto first = scores.reasons[i].first) reasons[i].push_back("first in " + nameLevel(*first));
  }
  return text(headline(scores), "\n\n", toAlignedText(describe(scores)),
              reasons.empty() ? "" : "\nWhy levels are not usable; one can have several reasons:\n",
              toAlignedText(reasons));
}

void appendScores(Table& table, const Scores& scores) {
  const auto add = [&](std::string heading, const Json& value) {
    if (table.size() == 2) table.front().push_back(std::move(heading));
    table.back().push_back(value.is_null() ? "" : value.dump());
  };
  forEachScore(scores, [&]<typename Value>(const Name& name, const Value& value) {
    Json json = written(value);
    if constexpr (std::is_same_v<Value, Rate>) {
      for (const char* part : {"hits", "count", "low", "high"}) add(text(name.key, '/', part), json[part]);
    } else {
      add(name.key, json);
    }
  });
  // Rows of other games have other measures.
  std::vector<std::string>& headings = table.front();
  const auto firstMean = std::ssize(table.back());
  for (const auto& [name, value] : scores.means) {
    const auto column = std::find(headings.begin() + firstMean, headings.end(), name) - headings.begin();
    if (column == std::ssize(headings)) headings.push_back(name);
    table.back().resize(headings.size());
    table.back()[column] = written(value).dump();
  }
  for (std::vector<std::string>& row : table) row.resize(headings.size());
}

Json toJson(const Scores& scores) {
  Json json;
  forEachScore(scores, [&](const Name& name, const auto& value) { json[name.key] = written(value); });
  if (!scores.spreadOfAll) json.erase("spreadOfAll");
  Json means = Json::object();
  for (const auto& [name, value] : scores.means) means[name] = written(value);
  for (const char* name : kFirstMeans) {
    if (means.contains(name)) json[name] = means[name];
  }
  if (std::ranges::any_of(scores.means,
                          [&](const Mean& mean) { return std::ranges::count(kFirstMeans, mean.name) == 0; }))
    json["measures"] = means;
  json["reasons"] = Json::object();
  for (const Reason& reason : scores.reasons) json["reasons"][reason.what] = reason.levels;
  return json;
}

Scores parseScores(const Field& field, int version) {
  Scores scores;
  std::string known = "reasons measures " + join(kFirstMeans, " ");
  forEachScore(scores, [&](const Name& name, auto& value) {
    known += text(' ', name.key);
    if (const auto member = field.find(name.key)) read(*member, value);
  });
  field.allowOnly(known);
  // Every version has these, so where one is absent the file is damaged.
  for (const char* key : {"usable", "playable", "correct", "wellFormed", "playableAndCorrect", "distinct"})
    field[key];
  if (const auto means = field.find("measures")) {
    for (const auto& [name, value] : means->members())
      read(value, scores.means.emplace_back(Mean{name}).value);
  } else {
    for (const char* name : kFirstMeans) {
      if (const auto value = field.find(name)) read(*value, scores.means.emplace_back(Mean{name}).value);
    }
  }
  if (const auto reasons = field.find("reasons")) {
    for (const auto& [what, levels] : reasons->members())
      scores.reasons.push_back({what, levels.integer(0, INT32_MAX)});
  }
  // Version 1 scored levels of the game's size alone, so its path ratio is today's.
  if (version == 1) scores.spreadOfAll = std::exchange(scores.spread, std::nullopt);
  return scores;
}

}  // namespace tw
