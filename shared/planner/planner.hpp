// A planner makes a level in three stages, a choice at a time: it places the counted features, walks a route
// by the game's moves, and fills in the tiles round it. docs/models.md describes it.
#pragma once

#include "shared/judge/pair_rules.hpp"
#include "shared/planner/move_menu.hpp"
#include "shared/planner/windows.hpp"

namespace tw {

enum class Choice : std::uint8_t { kPlace, kMove, kTile };
constexpr int kKindsOfChoice = 3;

/// A measure that the network is told, and how a draft keeps count of it.
struct Told {
  enum class Tally : std::uint8_t { kNone, kTiles, kStamps, kPath, kRoute, kLeg, kAction };

  int measure = 0;
  double most = 0;  // in the corpus
  Tally tally = Tally::kNone;
  TileSet tiles = 0;
  Action action = Action::kPlain;
};

/// What one level is to be.
struct Brief {
  std::vector<float> values;     // one for each of Planner::told
  std::vector<TileSet> allowed;  // by cell, in reading order; empty if anything may stand anywhere
  /// Without a route, a level is only filled in. That is for levels that are mostly given.
  bool routed = true;
  TileSet placed = 0;  // then: the marks and keys that are placed first
};

/// All that follows from a game and a card, worked out once. It must not outlive the game.
struct Planner {
  /// `measures` have their `measure` and `most`. With `inClasses`, the feature is one of a few things in a
  /// level.
  Planner(const Game& rules, const PairRules& learned, std::string_view knownWindows,
          std::vector<Told> measures, bool inClasses, int factsPacked);

  const Game& game;
  PairRules pairs;
  PairRules before;   // the same, by the second tile of each pair
  TileSet known = 0;  // the tiles that the corpus has
  Windows windows;
  bool windowsBind;  // more than the plan does, as in a corpus that was made of them
  std::vector<Told> told;
  /// Whether the route runs along the level's longest path, with the start and the goal somewhere on it.
  bool alongLongest;
  /// Whether every move is a step to a side. Such a level grows outwards from its route, and any other is
  /// written a column at a time.
  bool fromAbove;
  bool tracksDanger;
  TileSet puts;  // that stand only where the route puts them
  MoveMenu menu;
  int packing;

  // The network's sizes.
  int options = 0;
  int facts = 0;  // that it is given for a choice
  std::array<int, kKindsOfChoice + 1>
      firstRow{};  // of the embedding, for each kind of choice, and then its end

  int rows() const { return firstRow.back(); }
  /// The place among `told` of the measure that is counted in this way, if any is.
  std::optional<int> find(Told::Tally tally) const;
};

}  // namespace tw
