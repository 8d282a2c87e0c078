// What a planner can do next on its route, as pages of numbered options.
#pragma once

#include "shared/game/game.hpp"

namespace tw {

/// A set of the options of one choice.
using Options = std::uint64_t;
constexpr int kMostOptions = 64;

/// A game with few moves has them all on the first page. Otherwise a move is chosen by how far across it
/// goes, then by how far down, then among those that are left.
class MoveMenu {
 public:
  struct Entry {
    enum class Kind : std::uint8_t { kNothing, kPage, kMove, kPut, kEnd };

    Kind kind = Kind::kNothing;
    int value = 0;  // a page, a step of the game's, or a tile
  };
  struct Page {
    std::vector<Entry> entries;
    int depth = 0;
    Position offset;  // as far as it is chosen
  };
  struct Pick {
    int page;
    int option;
  };

  static constexpr int kEndOption = 0;

  /// `puts` are the tiles that are put down along a route.
  MoveMenu(const Game& game, TileSet puts);

  const std::vector<Page>& pages() const { return pages_; }
  /// The picks that make the move which stops at a step; none if there was no room for it.
  std::span<const Pick> picksFor(int step) const { return picks_[step]; }
  int optionToPut(int tile) const;
  int widest() const;

 private:
  /// Puts moves on a page, under an entry for each value of `depth`'s part of their offsets.
  void addMoves(const Game& game, int page, const std::vector<int>& stops, int depth);

  std::vector<Page> pages_;
  std::vector<std::vector<Pick>> picks_;  // by step
  int highest_ = 0;                       // the row offset of the highest move
  TileSet puts_;
};

}  // namespace tw
