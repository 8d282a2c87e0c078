#pragma once

#include "web/app/app.hpp"

namespace tw {

/// Levels as cards, at the cursor. Only the rows in view cost anything. A click opens the level.
class CardGrid {
 public:
  /// Cards are shaped for a level of this size.
  CardGrid(const Game& game, int rows, int columns);
  explicit CardGrid(const Game& game) : CardGrid(game, game.rows, game.columns) {}

  /// `draws` holds the levels and `numbers` says which to show. With `ofSource`, the numbers are those
  /// of the state's own source.
  void draw(App& app, const GameEntry& entry, Draws& draws, std::span<const int> numbers,
            bool ofSource) const;

  int across() const { return across_; }
  /// The cards in view, whether or not there are that many.
  Range visible() const;
  float scrollTo(int card) const;

 private:
  void card(App& app, const GameEntry& entry, const Judged& judged, int number, bool ofSource) const;

  int across_ = 1;
  int columnsPerLine_ = 0;  // a very wide level wraps like text
  ImVec2 picture_;
  ImVec2 pitch_;
  ImVec2 origin_;
};

}  // namespace tw
