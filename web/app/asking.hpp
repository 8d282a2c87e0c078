// The targets of a request, as sliders set them.
#pragma once

#include "web/app/library.hpp"

namespace tw {

/// A value, or with `most` a range.
struct Asked {
  float value = 0;
  std::optional<float> most;
};

std::optional<Asked> askedOf(const Game& game, const Request& request, int measure);
/// With nothing, the measure is free again.
void ask(const Game& game, Request& request, int measure, std::optional<Asked> asked);

/// The measure that makes a level harder, if the model can be asked for one.
const Limit* hardnessOf(const Game& game, const ModelEntry& model);
/// As in Request::curve, from shares of the extent.
std::string curveThrough(const Game& game, const Limit& extent, std::span<const double> shares);

}  // namespace tw
