#include "shared/judge/targets.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "shared/game/rules_text.hpp"

namespace tw {
namespace {

constexpr std::size_t kMostQuoted = 80;
/// So that 0.28 is within 0.02 of 0.3, whichever way the binary fractions fall.
constexpr double kRounding = 1e-9;

std::string normalised(std::string_view name) {
  std::string plain = lowerCase(trimmed(name));
  std::ranges::replace_if(plain, [](char letter) { return letter == ' ' || letter == '_'; }, '-');
  return plain;
}

}  // namespace

double parseValue(const Measure& measure, std::string_view typed, std::string_view place) {
  std::string digits(typed);
  // In a whole number, a comma would more likely part thousands.
  if (!measure.isWhole()) std::ranges::replace(digits, ',', '.');
  const bool isPercent = !measure.isWhole() && digits.ends_with('%');
  if (isPercent) digits = std::string(trimmed(std::string_view(digits).substr(0, digits.size() - 1)));
  char* end = nullptr;
  const double value = std::strtod(digits.c_str(), &end) / (isPercent ? 100 : 1);
  if (digits.empty() || *end != 0 || digits.find_first_not_of("0123456789.eE+-") != std::string::npos ||
      value < 0 || value > (measure.isWhole() ? kLargestValue : 1) ||
      (measure.isWhole() && value != std::floor(value))) {
    refuse(place, ": ", measure.name, " takes ", measure.isWhole() ? "a whole number" : "a share from 0 to 1",
           " or a range LOW..HIGH, not '", printable(typed.substr(0, kMostQuoted)), '\'');
  }
  return value;
}

std::optional<int> measureNamed(const Game& game, std::string_view name) {
  return game.findMeasure(normalised(name));
}

int needMeasure(const Game& game, std::string_view name, std::string_view place) {
  if (const auto measure = measureNamed(game, name)) return *measure;
  std::vector<std::string_view> known;
  for (const Measure& measure : game.measures) known.push_back(measure.name);
  const std::string shown = printable(name.substr(0, kMostQuoted));
  refuse(place, ": '", shown, "' is not a measure of ", game.title, " (", join(known, ", "), ')',
         suggestion(normalised(shown), join(known, " ")));
}

Limit around(const Game& game, int measure, double value) {
  const double tolerance = game.measures[measure].tolerance;
  return {measure, std::max(0.0, value - tolerance), value + tolerance};
}

Limit parseTarget(const Game& game, int measure, std::string_view value, std::string_view place) {
  const auto parse = [&](std::string_view part) { return parseValue(game.measures[measure], part, place); };
  value = trimmed(value);
  const std::size_t dots = value.find("..");
  if (dots == std::string_view::npos || value == "..") return around(game, measure, parse(value));
  const std::string_view low = trimmed(value.substr(0, dots));
  const std::string_view high = trimmed(value.substr(dots + 2));
  const Limit range{measure, low.empty() ? 0 : parse(low), high.empty() ? HUGE_VAL : parse(high)};
  if (range.least > range.most)
    refuse(place, ": the range ", value, " runs backwards; write ", high, "..", low);
  return range;
}

Targets parseTargets(const Game& game, std::span<const std::string> words, std::string_view place) {
  Targets targets;
  for (const std::string_view word : words) {
    const std::size_t equals = word.find('=');
    if (equals == std::string_view::npos) refuse(place, ": '", printable(word), "' is not NAME=VALUE");
    const int measure = needMeasure(game, word.substr(0, equals), place);
    if (targetFor(targets, measure) != nullptr)
      refuse(place, ": ", game.measures[measure].name, " is asked for twice");
    targets.push_back(parseTarget(game, measure, word.substr(equals + 1), place));
  }
  return targets;
}

Targets readTargets(const Game& game, std::string_view line, std::string_view place) {
  const std::vector<std::string_view> words = split(line, ',');
  return parseTargets(game, std::vector<std::string>(words.begin(), words.end()), place);
}

std::string toText(const Game& game, const Targets& targets) {
  std::vector<std::string> words;
  for (const auto& [index, least, most] : targets) {
    const Measure& measure = game.measures[index];
    const auto number = [&](double value) {
      if (measure.isWhole()) return fixed(std::min(value, kLargestValue), 0);
      const std::string digits = fixed(std::min(value, 1.0), 6);
      return digits.substr(0, std::max<std::size_t>(3, digits.find_last_not_of('0') + 1));
    };
    words.push_back(text(measure.name, '=', number(least), "..", std::isinf(most) ? "" : number(most)));
  }
  return join(words, ",");
}

const Limit* targetFor(const Targets& targets, int measure) {
  const auto found = std::ranges::find(targets, measure, &Limit::measure);
  return found == targets.end() ? nullptr : &*found;
}

double missOf(const Game& game, const Targets& targets, const Measurements& measures) {
  const int tiles = game.rows * game.columns;
  double sum = 0;
  for (const auto& [measure, least, most] : targets) {
    const std::optional<double> value = measures[measure];
    const double miss = value ? std::max(least - *value, *value - most) : least + 1;
    if (miss > kRounding) sum += miss * (game.measures[measure].isWhole() ? 1 : tiles);
  }
  return sum;
}

std::string describeMiss(const Game& game, const Targets& targets, std::string_view within,
                         const Measurements& nearest) {
  std::vector<std::string> wanted;
  std::vector<std::string> found;
  for (const Limit& target : targets) {
    const Measure& measure = game.measures[target.measure];
    wanted.push_back(text(measure.name, ' ', describe(target)));
    if (const auto value = nearest[target.measure])
      found.push_back(text(measure.name, '=', fixed(*value, measure.isWhole() ? 0 : 2)));
  }
  return text("found no level with ", listed(wanted, "and"), " in ", within,
              found.empty() ? "" : "; the nearest has " + join(found, " "));
}

}  // namespace tw
