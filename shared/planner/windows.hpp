// The 3 x 3 windows of a corpus, for a level that is written a column at a time from the bottom up.
#pragma once

#include "shared/game/game.hpp"

namespace tw {

class Windows {
 public:
  /// A window's tiles in the order in which they are written, six bits each, after a leading 1.
  using Prefix = std::uint64_t;
  static constexpr Prefix kEmpty = 1;
  static constexpr int kTiles = 9;
  using Window = std::array<std::uint8_t, kTiles>;
  /// From the bottom right corner.
  static constexpr Position offsetOf(int place) { return {-(place % 3), place / 3 - 2}; }
  static constexpr Prefix extended(Prefix prefix, int tile) { return prefix << 6 | tile; }

  /// As text, in that order, with a space for the outside. Empty if there are too many to say anything.
  static std::string learn(std::span<const Level> levels);

  /// `planned` are the tiles that having() is asked about.
  Windows(const Game& game, std::string_view learned, TileSet planned);

  bool known() const { return !slots_.empty(); }
  /// The tiles that can come next after six tiles or more. The outside is tile Game::tileCount() + 1.
  TileSet after(Prefix prefix) const { return slots_[slotOf(prefix)].second; }

  std::span<const Window> having(int tile, int place) const { return having_[tile * kTiles + place]; }

 private:
  std::size_t slotOf(Prefix prefix) const;

  std::vector<std::vector<Window>> having_;
  std::vector<std::pair<Prefix, TileSet>>
      slots_;  // open addressing, since each tile of a level asks three times
};

}  // namespace tw
