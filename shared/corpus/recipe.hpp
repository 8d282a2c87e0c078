// How a game's corpus is made, and the network that learns it. None of this changes a verdict.
#pragma once

#include "shared/game/game.hpp"

namespace tw {

/// The settings of the generator of Dash & Hahn, for a game whose corpus comes from it.
struct HillSettings {
  /// Air, grass, earth, slopes up and down, and the fill under each.
  static constexpr std::string_view kTiles = "-oX<>[]";

  Range obstacleHeights;
  Range gaps;  // how many
  Range gapWidths;
};

struct LstmShape {
  int memory = 64;
  int head = 64;
  /// For levels whose surface may be at any row: the head sees further, and is told when the goal is due.
  bool tall = false;

  bool operator==(const LstmShape&) const = default;
};

struct PlannerShape {
  int embedding = 64;
  int hidden = 64;
  int layers = 1;
  /// Neighbouring facts share a row of the embedding while they have at most so many values together. That
  /// makes a choice quicker, and the network larger.
  int packing = 1;

  bool operator==(const PlannerShape&) const = default;
};

/// For making levels by search.
struct SearchSettings {
  Targets ranges;         // a measure that is not asked for gets a value from its range, at random
  Targets limits;         // these hold unless something else is asked for
  bool examples = false;  // levels keep the look of the game's examples
};

struct Recipe {
  std::vector<int> classes;                    // the feature counts of a corpus; with none, search makes it
  bool windows = false;                        // an example's 3 x 3 windows are kept, and not only its pairs
  bool keepRows = false;                       // ground stays low and sky stays high
  std::array<double, kMaxTiles> meanCounts{};  // by tile, a level; 0 leaves it to the example
  std::optional<HillSettings> hills;           // instead of an example and its patterns
  LstmShape lstm;
  std::vector<int> targets;  // the measures that a planner is told
  PlannerShape planner;
  std::optional<SearchSettings> search;
};

}  // namespace tw
