// A level is a grid of tile symbols. Positions are (row, column), with row 0 on top.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tw {

constexpr int kMaxRows = 512;
constexpr int kMaxColumns = 4096;

struct Position {
  int row = 0;
  int column = 0;

  Position operator+(Position offset) const { return {row + offset.row, column + offset.column}; }
  Position operator-(Position offset) const { return {row - offset.row, column - offset.column}; }
  auto operator<=>(const Position&) const = default;
};

/// "row 3, column 12".
std::string describe(Position at);

/// Both ends are included.
struct Range {
  int first = 0;
  int last = 0;

  bool contains(int value) const { return value >= first && value <= last; }
  bool operator==(const Range&) const = default;
};

struct Level {
  int rows = 0;
  int columns = 0;
  std::string tiles;  // row by row

  static Level filled(int rows, int columns, char symbol) {
    return {rows, columns, std::string(static_cast<std::size_t>(rows) * columns, symbol)};
  }

  int size() const { return rows * columns; }
  int index(Position at) const { return at.row * columns + at.column; }
  Position position(int index) const { return {index / columns, index % columns}; }
  bool contains(Position at) const {
    return at.row >= 0 && at.row < rows && at.column >= 0 && at.column < columns;
  }
  char operator[](Position at) const { return tiles[index(at)]; }
  char& operator[](Position at) { return tiles[index(at)]; }
  std::string_view row(int number) const {
    return std::string_view(tiles).substr(index({number, 0}), columns);
  }

  /// Where the symbol stands, in reading order.
  std::vector<Position> find(char symbol) const;
  /// Where any of the symbols do.
  std::vector<Position> findAny(std::string_view symbols) const;
  /// How often `pattern` stands in it. `rare` is a tile of the pattern that is quick to search for.
  int count(const Level& pattern, Position rare) const;
  /// Whether `pattern` stands with its top-left corner at `corner`.
  bool shows(const Level& pattern, Position corner) const;
  Level window(Position corner, int height, int width) const;
  /// With left and right exchanged.
  Level mirrored() const;
  /// With rows and columns exchanged.
  Level transposed() const;
  /// Fills a rectangle, both corners included.
  void fill(Position topLeft, Position bottomRight, char symbol);

  bool operator==(const Level&) const = default;
};

/// The positions at which two levels of one size differ.
std::vector<Position> differences(const Level& a, const Level& b);
/// How many they are.
int hammingDistance(const Level& a, const Level& b);

}  // namespace tw
