#pragma once

#include "shared/engine/board.hpp"

namespace tw {

/// Numbers the worlds that a search meets, and holds them compactly.
class WorldTable {
 public:
  void clear(std::size_t crates);
  /// A world that is new gets the number size() - 1.
  int numberOf(const World& world);

  int size() const { return count_; }
  TileSet keys(int number) const { return static_cast<TileSet>(words_[number * width_]); }
  std::span<const int> crates(int number) const { return {&words_[number * width_] + 1, width_ - 1}; }
  void read(int number, World& world) const;

 private:
  struct Slot {
    std::uint32_t hash = 0;
    int number = -1;
  };

  std::size_t width_ = 1;
  int count_ = 0;
  std::vector<int> words_;  // each world's keys, then its crates
  std::vector<Slot> slots_;
};

}  // namespace tw
