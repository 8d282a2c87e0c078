// A user's own levels as a corpus: cut into segments of the game's size, and chosen fairly from each file.
#pragma once

#include "shared/corpus/corpus.hpp"

namespace tw {

/// Why segments are not in the corpus.
struct LeftOut {
  std::int64_t groundless = 0;  // the upper part of a level that is taller than a side-on game's
  std::int64_t illFormed = 0;
  std::int64_t unplayable = 0;
  std::int64_t repeated = 0;
  std::int64_t tooSmall = 0;
  std::int64_t inNoClass = 0;
  std::int64_t surplus = 0;
};

struct Segments {
  Corpus corpus;                       // a playable part for each class, which may be short or empty
  std::vector<std::int64_t> fromFile;  // how many of those each file gave
  std::vector<Level> examples;         // sound segments of any size and count, to take patterns from
  std::int64_t cut = 0;
  LeftOut leftOut;
};

/// Up to `perClass` distinct, playable and well-formed segments of each class, taken from the files in turn
/// and at random within each. A level of the game's size is taken as it is. A larger one is cut into windows
/// that overlap by three quarters, or by more while a class is short. Each window gets a start and a goal of
/// its own, and in a walled game a wall along the cut.
Segments chooseSegments(const Game& game, std::span<const int> classes,
                        std::span<const std::vector<Level>> files, int perClass, std::uint32_t seed);

/// "3 unplayable; 30 past the limit of a class"; empty if nothing was left out.
std::string describe(const Game& game, std::span<const int> classes, const LeftOut& leftOut);

}  // namespace tw
