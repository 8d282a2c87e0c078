// The first stage of `make`: a playable corpus from the game's example or from the user's levels.
#pragma once

#include "native/cli/training/make_settings.hpp"

namespace tw {

struct MadeCorpus {
  Corpus corpus;
  std::string contents;        // "412 segments of your levels"
  std::vector<Level> heldOut;  // of the user's own, to score against
};

/// Says on standard error what it used and what it left out.
MadeCorpus makeCorpusFor(const GameFolder& folder, const MakeSettings& settings);

}  // namespace tw
