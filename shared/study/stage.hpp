// A generator part of the way through training. Its stages are its learning curve.
#pragma once

#include "shared/score/scores.hpp"

namespace tw {

struct Stage {
  int step = 0;
  Rate playable;
  Rate playableAndCorrect;
  Rate usable;
  std::string levels;  // a few samples, packed; the noise is the same at every stage
};

Json toJson(std::span<const Stage> stages);
std::vector<Stage> parseStages(const Field& list);

/// Level text in the form that results keep it in: gzip, then base64url.
std::string packLevels(std::span<const Sample> samples);
std::string unpackLevels(std::string_view packed);

}  // namespace tw
