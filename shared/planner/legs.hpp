// In a game seen from above: how far each cell is from the ends of each leg of a route, over what is sure to
// be floor. A planner is told from this whether more floor would make a short cut.
#pragma once

#include "shared/planner/sketch.hpp"

namespace tw {

class Legs {
 public:
  static constexpr int kFar = 9999;

  /// Begins a leg. Crates stay where they are for as long as it lasts.
  void begin(const Sketch& sketch, int cell);
  void end(const Sketch& sketch, int cell);
  void step() { ++legs_.back().length; }
  void addFloor(const Sketch& sketch, int cell);
  /// For a crate or a lock that turns out to have stood there during all legs so far.
  void block(const Sketch& sketch, int cell);

  /// Whether a step to this cell would be a detour on the leg that is being walked.
  bool isDetour(const Sketch& sketch, int cell) const;
  /// The least by which a way through this cell is longer than a leg that has ended; negative for a short
  /// cut.
  int slack(const Sketch& sketch, int cell) const;
  /// The most by which this cell is further from an end of such a leg than its other end is.
  int overreach(const Sketch& sketch, int cell) const;

 private:
  using Distances = std::vector<std::int16_t>;
  struct Leg {
    int first = 0;
    int last = 0;  // 0 until it has ended
    int length = 0;
    Distances fromFirst;
    Distances fromLast;
  };

  void spread(const Sketch& sketch, Distances& distances, int cell, int distance);

  std::vector<Leg> legs_;
  std::vector<int> queue_;
};

}  // namespace tw
