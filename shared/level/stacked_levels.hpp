// Files joined by `cat` or `gzip -c` can leave one level straight under another, with no line between.
#pragma once

#include "shared/level/level_text.hpp"

namespace tw {

/// Whether these rows have a start and a goal above another start and goal. A level of the game's height is
/// never suspected, nor is one near it that is `closed` by a separator: generators do make those.
bool looksStacked(const Level& rows, const Alphabet& alphabet, bool closed);

/// The levels, if all have the game's height and one start and goal each, with or without a rule between
/// them. Otherwise none, since where to cut would be a guess.
std::vector<Level> unstacked(const Level& rows, const Alphabet& alphabet);

}  // namespace tw
