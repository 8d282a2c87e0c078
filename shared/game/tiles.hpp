#pragma once

#include <cstdint>
#include <string>

namespace tw {

constexpr int kMaxTiles = 32;

/// A set of a game's tiles: bit i stands for Game::tiles[i].
using TileSet = std::uint32_t;

/// What a move can find in a cell: a tile, by its index, or one of these.
constexpr int kOutside = kMaxTiles;
constexpr int kCrate = kMaxTiles + 1;
constexpr int kGuarded = kMaxTiles + 2;  // by an enemy that there is no room to jump over
using CellSet = std::uint64_t;

constexpr CellSet only(int content) { return CellSet{1} << content; }
constexpr bool has(CellSet set, int content) { return (set >> content & 1) != 0; }

/// A solid tile that is a triangle in play, as seen from the left.
enum class Slope : std::uint8_t { kNone, kUp, kDown };

struct Tile {
  char symbol = 0;
  std::string name;
  bool open = false;  // nothing stops the player from entering it, though it may kill
  Slope slope = Slope::kNone;
  char key = 0;  // of a lock

  bool operator==(const Tile&) const = default;
};

/// The tiles that have each behaviour; docs/rules.md says what each does.
struct Behaviours {
  TileSet open = 0;
  TileSet start = 0;
  TileSet hazard = 0;
  TileSet platform = 0;
  TileSet ladder = 0;
  TileSet rope = 0;
  TileSet spring = 0;
  TileSet pickup = 0;
  TileSet key = 0;
  TileSet lock = 0;
  TileSet crate = 0;
  TileSet target = 0;
  TileSet diggable = 0;
  TileSet enemy = 0;

  bool operator==(const Behaviours&) const = default;
};

}  // namespace tw
