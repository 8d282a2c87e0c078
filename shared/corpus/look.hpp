// The look of some example levels, and changes to a level that keep it.
#pragma once

#include <unordered_map>

#include "shared/base/random.hpp"
#include "shared/game/game.hpp"

namespace tw {

/// A level has the look while each of its 3 x 3 windows is one of the examples'. Marks count as empty.
class Look {
 public:
  /// Refuses examples that are smaller than the game's levels; `source` names them.
  Look(const Game& game, std::span<const Level> examples, std::string_view source);

  /// A part of an example, of the game's size.
  Level first(Random& random) const;
  /// Pastes in a patch of an example, stretches one part at the cost of another, or adds, moves or removes a
  /// thing. Leaves the level as it was, and returns false, if that would have lost the look.
  bool change(Level& level, Random& random) const;

 private:
  struct Place {
    int example;
    Position at;
  };

  std::uint64_t windowAt(const Level& level, Position centre) const;
  /// Whether every window that differs from `before` has the look.
  bool holds(const Level& level, const Level& before) const;
  void paste(Level& level, Random& random) const;
  void stretch(Level& level, Random& random) const;
  void changeThing(Level& level, Random& random) const;
  /// Puts a missing mark where the player can stand.
  bool placeMarks(Level& level, Random& random) const;

  const Game* game_;
  std::vector<Level> examples_;
  std::string things_;
  std::array<std::uint8_t, 256> codes_{};
  std::unordered_map<std::uint64_t, std::vector<Place>> places_;  // by window
};

}  // namespace tw
