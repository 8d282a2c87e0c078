// A legend, as the VGLC has them, lists tags for each symbol: {"tiles": {"?": ["solid", "question block"]}}.
#pragma once

#include <map>

#include "shared/game/game.hpp"

namespace tw {

struct Legend {
  std::map<char, std::vector<std::string>> tags;

  /// The game's alphabet, with a tile for each symbol of the legend. One tagged as a start or an exit becomes
  /// that mark. Another stays itself if the game has it and agrees on whether it is solid. Otherwise it
  /// becomes the tile that one of its tags names, else the first solid tile or the empty one.
  Alphabet alphabetFor(const Game& game) const;
};

Legend parseLegend(std::string_view document, std::string_view source);

/// "'?' as question block (Q), 'E' as sky (-)"; empty if every symbol stays itself.
std::string describeAliases(const Game& game, const Alphabet& alphabet);

}  // namespace tw
