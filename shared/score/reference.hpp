#pragma once

#include <map>
#include <unordered_set>

#include "shared/judge/pair_rules.hpp"
#include "shared/score/patterns.hpp"

namespace tw {

struct Scores;

struct Spread {
  std::optional<double> ofTiles;
  std::optional<double> ofSolutions;  // of levels of the game's size alone
};

/// The playable corpus, summarised once for any number of comparisons.
class Reference {
 public:
  /// Refuses a level that is unplayable or not of the game's size. `windows` if it was made of 3 x 3 windows.
  /// With `heldOut` levels, spread and patterns are measured against those instead.
  Reference(const Game& game, std::vector<Level> playable, bool windows, std::vector<Level> heldOut = {});
  Reference(const Reference&) = delete;  // known_ points into levels_
  Reference& operator=(const Reference&) = delete;

  const Game& game() const { return *game_; }
  const PairRules& pairs() const { return pairs_; }
  const std::vector<Level>& levels() const { return levels_; }
  const PatternCounts& patterns() const { return patterns_; }
  const std::optional<WindowSet>& windows() const { return windows_; }
  bool holds(const Level& level) const { return known_.contains(level.tiles); }

  Scores score(std::span<const Sample> samples) const;
  /// The corpus level of the same size that differs in the fewest tiles, or null.
  const Level* nearest(const Level& level) const;
  /// How far samples are from each other, where 1 is as far as corpus levels are. Larger levels are cut
  /// into segments of the game's size, and smaller ones left out.
  Spread spread(std::span<const Sample* const> samples) const;
  /// The corpus's mean path cost for each segment of the game's size that a path through this level has to
  /// cross. Nothing for a level so short that the corpus's start and goal would meet in it.
  std::optional<double> usualPathCost(const Level& level) const;

 private:
  const Game* game_;
  std::vector<Level> levels_;
  std::vector<Level> heldOut_;
  PairRules pairs_;
  std::unordered_set<std::string_view> known_;
  std::map<int, std::vector<const Level*>> byClass_;
  bool inClasses_ = false;  // as many of each count
  PatternCounts patterns_;
  std::optional<WindowSet> windows_;
  double meanPathCost_ = 0;
  double meanRowsCrossed_ = 0;  // from the start to the goal
  double meanColumnsCrossed_ = 0;
};

}  // namespace tw
