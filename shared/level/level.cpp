#include "shared/level/level.hpp"

#include <algorithm>
#include <cstdint>

#include "shared/base/text.hpp"

namespace tw {

std::string describe(Position at) { return text("row ", at.row, ", column ", at.column); }

std::vector<Position> Level::find(char symbol) const {
  std::vector<Position> found;
  for (auto at = tiles.find(symbol); at != std::string::npos; at = tiles.find(symbol, at + 1)) {
    found.push_back(position(static_cast<int>(at)));
  }
  return found;
}

std::vector<Position> Level::findAny(std::string_view symbols) const {
  std::vector<Position> found;
  for (const char symbol : symbols) std::ranges::copy(find(symbol), std::back_inserter(found));
  std::ranges::sort(found);
  return found;
}

int Level::count(const Level& pattern, Position rare) const {
  int found = 0;
  for (auto at = tiles.find(pattern[rare]); at != std::string::npos; at = tiles.find(pattern[rare], at + 1))
    found += shows(pattern, position(static_cast<int>(at)) - rare) ? 1 : 0;
  return found;
}

bool Level::shows(const Level& pattern, Position corner) const {
  if (!contains(corner) || !contains(corner + Position{pattern.rows - 1, pattern.columns - 1})) return false;
  for (int r = 0; r < pattern.rows; ++r) {
    if (row(corner.row + r).substr(corner.column, pattern.columns) != pattern.row(r)) return false;
  }
  return true;
}

Level Level::window(Position corner, int height, int width) const {
  Level part{height, width, {}};
  for (int r = 0; r < height; ++r) part.tiles += row(corner.row + r).substr(corner.column, width);
  return part;
}

Level Level::mirrored() const {
  Level image = *this;
  for (auto row = image.tiles.begin(); row != image.tiles.end(); row += columns)
    std::reverse(row, row + columns);
  return image;
}

Level Level::transposed() const {
  Level image{columns, rows, tiles};
  for (int i = 0; i < size(); ++i) image[{i % columns, i / columns}] = tiles[i];
  return image;
}

void Level::fill(Position topLeft, Position bottomRight, char symbol) {
  for (int r = topLeft.row; r <= bottomRight.row; ++r) {
    std::fill_n(&(*this)[{r, topLeft.column}], bottomRight.column - topLeft.column + 1, symbol);
  }
}

std::vector<Position> differences(const Level& a, const Level& b) {
  std::vector<Position> found;
  for (int i = 0; i < a.size(); ++i) {
    if (a.tiles[i] != b.tiles[i]) found.push_back(a.position(i));
  }
  return found;
}

int hammingDistance(const Level& a, const Level& b) {
  // Fixed blocks with a one-byte count compile to a few vector instructions each.
  constexpr int kBlock = 64;
  const char* left = a.tiles.data();
  const char* right = b.tiles.data();
  int distance = 0;
  int i = 0;
  for (; i + kBlock <= a.size(); i += kBlock) {
    std::uint8_t inBlock = 0;
    for (int j = 0; j < kBlock; ++j) inBlock += left[i + j] != right[i + j] ? 1 : 0;
    distance += inBlock;
  }
  for (; i < a.size(); ++i) distance += left[i] != right[i] ? 1 : 0;
  return distance;
}

}  // namespace tw
