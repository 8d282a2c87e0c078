// The map: a grid over two measures, with a level in each cell that the source can reach.
#pragma once

#include "web/app/sources.hpp"

namespace tw {

struct MapScreen {
  /// Cells of equal width.
  struct Axis {
    int measure = 0;
    double least = 0;
    double step = 1;
    int cells = 0;

    /// Whole numbers end one short of the next cell.
    Limit rangeOf(const Game& game, int cell) const;
  };

  const GameEntry* entry = nullptr;
  Axis across;
  Axis up;
  std::shared_ptr<SampleCache> cache;  // null while `wait` says why
  Wait wait;
  std::vector<const Judged*> cells;  // row by row from the bottom; null where there is no level
  int tried = 0;
  bool complete = false;
};

MapScreen mapScreen(App& app, const GameEntry& entry);

}  // namespace tw
