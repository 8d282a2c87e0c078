#include "web/app/asking.hpp"

#include <cmath>

#include "shared/judge/targets.hpp"

namespace tw {
namespace {

bool isFor(const Game& game, std::string_view word, int measure) {
  return measureNamed(game, word.substr(0, word.find('='))) == measure;
}

std::string written(const Measure& measure, double value) { return fixed(value, measure.isWhole() ? 0 : 2); }

}  // namespace

std::optional<Asked> askedOf(const Game& game, const Request& request, int measure) {
  for (const std::string_view word : split(request.asks, ',')) {
    if (!isFor(game, word, measure)) continue;
    const auto numberFrom = [&](std::size_t place) {
      return std::strtof(std::string(word.substr(std::min(place, word.size()))).c_str(), nullptr);
    };
    const std::size_t dots = word.find("..");
    Asked asked{numberFrom(word.find('=') + 1)};
    if (dots != std::string_view::npos)
      asked.most = dots + 2 == word.size() ? HUGE_VALF : numberFrom(dots + 2);
    return asked;
  }
  return std::nullopt;
}

void ask(const Game& game, Request& request, int measure, std::optional<Asked> asked) {
  std::vector<std::string> words;
  for (const std::string_view word : split(request.asks, ',')) {
    if (!isFor(game, word, measure) && word != kRandomRequests) words.emplace_back(word);
  }
  if (const Measure& own = game.measures[measure]; asked) {
    words.push_back(text(own.name, '=', written(own, asked->value), asked->most ? ".." : "",
                         asked->most && !std::isinf(*asked->most) ? written(own, *asked->most) : ""));
  }
  std::ranges::sort(words);
  request.asks = join(words, ",");
}

const Limit* hardnessOf(const Game& game, const ModelEntry& model) {
  for (const std::string_view kind : {"difficulty", "jumps"}) {
    for (const Limit& extent : model.extents) {
      if (game.measures[extent.measure].kind->name == kind && model.card.can().widths) return &extent;
    }
  }
  return nullptr;
}

std::string curveThrough(const Game& game, const Limit& extent, std::span<const double> shares) {
  const Measure& measure = game.measures[extent.measure];
  std::vector<std::string> values;
  for (const double share : shares)
    values.push_back(written(measure, std::lerp(extent.least, extent.most, share)));
  return text(measure.name, '=', join(values, ","));
}

}  // namespace tw
