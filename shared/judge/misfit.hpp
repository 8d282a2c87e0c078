// Why a level is not well-formed. Some pairs that a corpus lacks break a structure, such as half a pipe.
// The rest, such as a pipe that stands on bricks, are only another style.
#pragma once

#include "shared/judge/pair_rules.hpp"

namespace tw {

/// The rules that keep structures whole, and allow all else. A tile that the game keeps off an edge goes
/// on in that direction. Where all that the corpus puts there are tiles that point back, as `>` does at
/// `<`, the two are joined, and nothing else may stand there.
PairRules structuralPairs(const Game& game, const PairRules& corpus);

/// Two tiles that may not be neighbours, or a tile and an edge that it may not touch.
struct Misfit {
  enum class Place : std::uint8_t { kTopEdge, kBottomEdge, kLeftEdge, kRightEdge, kLeftOf, kAbove };

  char tile = 0;
  Place place = Place::kLeftOf;
  char neighbour = 0;  // 0 at an edge
  Position at;         // of `tile`

  bool operator==(const Misfit&) const = default;
};

/// The first of each kind of misfit in a level, in reading order.
std::vector<Misfit> misfitsOf(const Game& game, const PairRules& rules, const Level& level);

/// "pipe, left ([) above brick (S)", "floor (-) at the top edge".
std::string describe(const Game& game, const Misfit& misfit);

}  // namespace tw
