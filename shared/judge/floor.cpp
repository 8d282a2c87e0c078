#include "shared/judge/floor.hpp"

#include <algorithm>
#include <memory>

namespace tw {
namespace {

class Floor {
 public:
  struct Farthest {
    int cell;
    int distance;
  };

  Floor(const Game& game, const Level& level)
      : stride_(level.columns + 1),
        wraps_(game.wraps),
        floods_(static_cast<std::size_t>(level.rows + 2) * stride_, kWall),
        queue_(std::make_unique_for_overwrite<int[]>(level.size() + 1)) {
    const TileSet floor = game.is.open | game.is.crate | game.is.lock;
    for (int row = 0; row < level.rows; ++row) {
      std::ranges::transform(level.row(row), &floods_[(row + 1) * stride_],
                             [&](char symbol) { return game.among(floor, symbol) ? 0 : kWall; });
    }
  }

  /// Calls `visit` with the first cell of each region, which it must flood.
  void forEachRegion(const auto& visit) {
    for (auto cell = floods_.begin(); (cell = std::find(cell, floods_.end(), 0)) != floods_.end();)
      visit(static_cast<int>(cell - floods_.begin()));
  }

  Farthest flood(int from) {
    short* const floods = floods_.data();
    int* layer = queue_.get();
    int* tail = layer;
    const auto number = static_cast<short>(floods[from] + 1);
    // Without a branch, which would be mispredicted half the time.
    const auto reach = [&](int cell) {
      *tail = cell;
      tail += floods[cell] < number ? 1 : 0;
      floods[cell] = std::max(floods[cell], number);
    };
    reach(from);
    Farthest farthest{from, 0};
    for (int *cell = layer, *end = tail; cell != tail; ++cell) {
      const bool deeper = cell == end;
      farthest = {deeper ? *cell : std::min(farthest.cell, *cell), farthest.distance + (deeper ? 1 : 0)};
      end = deeper ? tail : end;
      const int at = *cell;
      for (const int offset : {1, -1, stride_, -stride_}) reach(at + offset);
      if (wraps_ && at % stride_ == 0) reach(at + stride_ - 2);
      if (wraps_ && at % stride_ == stride_ - 2) reach(at - stride_ + 2);
    }
    return farthest;
  }

  /// The way back from a cell that the last flood reached to where it began.
  std::vector<Position> traceBack(int cell) const {
    const auto positionOf = [&](int at) { return Position{at / stride_ - 1, at % stride_}; };
    std::vector<Position> path{positionOf(cell)};
    // The queue is in order of distance, so a cell's earliest neighbour in it is a step nearer.
    while (cell != queue_[0]) {
      const int* nearer = queue_.get();
      while (std::abs(*nearer - cell) != 1 && std::abs(*nearer - cell) != stride_) ++nearer;
      path.push_back(positionOf(cell = *nearer));
    }
    return path;
  }

 private:
  static constexpr short kWall = 100;

  int stride_;  // a column of wall parts each row from the next
  bool wraps_;
  std::vector<short> floods_;  // how many have passed each cell
  std::unique_ptr<int[]> queue_;
};

}  // namespace

int countRegions(const Game& game, const Level& level) {
  Floor floor(game, level);
  int regions = 0;
  floor.forEachRegion([&](int first) {
    floor.flood(first);
    ++regions;
  });
  return regions;
}

int longestPath(const Game& game, const Level& level) {
  Floor floor(game, level);
  int longest = 0;
  floor.forEachRegion(
      [&](int first) { longest = std::max(longest, floor.flood(floor.flood(first).cell).distance); });
  return longest;
}

std::vector<Position> traceLongestPath(const Game& game, const Level& level) {
  Floor floor(game, level);
  std::vector<Position> path;
  floor.forEachRegion([&](int first) {
    const int end = floor.flood(floor.flood(first).cell).cell;
    if (path.empty() && !game.wraps) path = floor.traceBack(end);
  });
  return path;
}

}  // namespace tw
