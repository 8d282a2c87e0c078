// Choosing a place: its column and then its row, each in two choices where there are too many for one.
#pragma once

#include "shared/planner/sketch.hpp"

namespace tw {

class Placement {
 public:
  static constexpr int kFewestOptions = 8;

  Placement() = default;
  /// For the top-left corner of `stamp`, or with no tiles in it for the beginning of a route.
  Placement(const Planner& planner, const Sketch& sketch, const Level& stamp, Range columns);

  int options() const;
  /// Those under which the stamp can fit.
  Options hints() const;
  int optionFor(Position at) const;
  void choose(int option);

  bool chosen() const { return columns_.first == columns_.last && rows_.first == rows_.last; }
  bool choosingRow() const { return columns_.first == columns_.last; }
  bool coarse() const { return unit() > 1; }
  /// The first of the places that are left.
  Position corner() const { return {rows_.first, columns_.first}; }

 private:
  const Range& axis() const { return choosingRow() ? rows_ : columns_; }
  int unit() const { return 1 + (axis().last - axis().first) / mostOptions_; }

  int mostOptions_ = 1;
  Range rows_;
  Range columns_;
  std::vector<Position> fitting_;
};

}  // namespace tw
