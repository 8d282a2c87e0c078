// Keeps track of which tiles can still stand where, so that a level is made only of given patterns.
// This is arc consistency over overlapping windows, with each window's candidates as a bit set.
#pragma once

#include "shared/corpus/recipe.hpp"
#include "shared/judge/pair_rules.hpp"

namespace tw {

constexpr int kMaxPatterns = 4096;

/// The patterns, and which may stand next to which. Read-only once made.
class PatternTable {
 public:
  /// Single tiles, tied together by the pairs that occur.
  PatternTable(const Game& game, const PairRules& pairs);
  /// The example's patterns under the recipe's rule.
  PatternTable(const Game& game, const Recipe& recipe, std::span<const Level> examples);

  int patternCount() const { return static_cast<int>(patterns_.size()); }

 private:
  friend class PatternSolver;
  using Word = std::uint64_t;

  void useSingleTiles(const PairRules& pairs);
  void link(const std::function<bool(const Level&, const Level&, Position)>& fit);
  void keepRowsOf(std::span<const Level> examples);
  std::size_t setAt(int outer, int inner, int innerCount) const {
    return (static_cast<std::size_t>(outer) * innerCount + inner) * words_;
  }

  const Game* game_;
  int side_ = 1;
  int words_ = 0;
  std::vector<Level> patterns_;
  std::vector<Word> neighbours_;  // [direction][pattern]: what may stand next to it
  std::vector<Word> twins_;       // [direction][pattern]: the patterns with those same neighbours
  std::vector<Word> withTile_;    // [place in the window][tile]
  std::vector<Word> inRow_;       // [row of the window], if patterns keep their rows
};

/// A value: copy it to try something out.
class PatternSolver {
 public:
  PatternSolver(const PatternTable& table, int rows, int columns);

  /// False once some position has no tile left.
  bool solvable() const { return solvable_; }
  TileSet allowed(Position at) const;
  /// Narrows a position to `tiles` and works out what follows. Returns solvable().
  bool require(Position at, TileSet tiles);
  /// The same for every position at once.
  bool requireEverywhere(const std::function<TileSet(Position)>& tiles);

 private:
  using Word = PatternTable::Word;

  /// A window that covers the position, and the position's place in it.
  std::pair<int, int> locate(Position at) const;
  void exclude(Position at, TileSet tiles);
  void narrow(int window, const Word* keep);
  bool propagate();
  template <int kWords>
  bool propagateWith();

  const PatternTable* table_;
  int rows_;
  int columns_;
  int down_;    // windows in a column
  int across_;  // windows in a row
  std::vector<Word> candidates_;
  std::vector<int> changed_;
  std::vector<std::uint8_t> queued_;
  bool solvable_ = true;
};

/// In a game whose patterns keep their rows, the example row that a level row is modelled on.
/// Levels line up at the bottom.
inline int exampleRow(const Game& game, const Level& example, int row) {
  return std::max(0, row + example.rows - game.rows);
}

}  // namespace tw
