#include "shared/planner/legs.hpp"

#include <algorithm>
#include <utility>

namespace tw {
namespace {

constexpr int kBlocked = Legs::kFar + 1;

/// The distance that a cell has, or would have as floor.
int through(const Sketch& sketch, std::span<const std::int16_t> distances, int cell) {
  int least = distances[cell];
  if (least == kBlocked) return Legs::kFar;
  for (const int side : sketch.sides()) least = std::min(least, distances[cell + side] + 1);
  return least;
}

void forget(std::vector<std::int16_t>& distances) {
  for (std::int16_t& distance : distances) distance = std::max<std::int16_t>(distance, Legs::kFar);
}

}  // namespace

void Legs::spread(const Sketch& sketch, Distances& distances, int cell, int distance) {
  if (distance >= distances[cell] || distance >= kFar) return;
  distances[cell] = static_cast<std::int16_t>(distance);
  queue_.assign(1, cell);
  for (std::size_t i = 0; i < queue_.size(); ++i) {
    const int further = distances[queue_[i]] + 1;
    for (const int side : sketch.sides()) {
      const int next = queue_[i] + side;
      if (distances[next] <= further || distances[next] == kBlocked || !sketch.isFloor(next)) continue;
      distances[next] = static_cast<std::int16_t>(further);
      queue_.push_back(next);
    }
  }
}

void Legs::begin(const Sketch& sketch, int cell) {
  Leg& leg = legs_.emplace_back(Leg{.first = cell, .fromFirst = Distances(sketch.size())});
  for (int i = 0; i < sketch.size(); ++i) leg.fromFirst[i] = sketch[i].crate ? kBlocked : kFar;
  spread(sketch, leg.fromFirst, cell, 0);
}

void Legs::end(const Sketch& sketch, int cell) {
  if (legs_.empty() || legs_.back().last != 0) return;
  Leg& leg = legs_.back();
  constexpr int kShortestWithShortCut = 4;
  if (leg.length < kShortestWithShortCut) return legs_.pop_back();
  leg.last = cell;
  forget(leg.fromLast = leg.fromFirst);
  spread(sketch, leg.fromLast, cell, 0);
}

void Legs::addFloor(const Sketch& sketch, int cell) {
  for (Leg& leg : legs_) {
    spread(sketch, leg.fromFirst, cell, through(sketch, leg.fromFirst, cell));
    if (leg.last != 0) spread(sketch, leg.fromLast, cell, through(sketch, leg.fromLast, cell));
  }
}

void Legs::block(const Sketch& sketch, int cell) {
  const auto blockIn = [&](Distances& distances, int origin) {
    if (std::exchange(distances[cell], kBlocked) >= kFar) return;
    forget(distances);
    spread(sketch, distances, origin, 0);
  };
  for (Leg& leg : legs_) {
    if (leg.last == cell) continue;
    blockIn(leg.fromFirst, leg.first);
    if (leg.last != 0) blockIn(leg.fromLast, leg.last);
  }
}

bool Legs::isDetour(const Sketch& sketch, int cell) const {
  return !legs_.empty() && legs_.back().last == 0 &&
         through(sketch, legs_.back().fromFirst, cell) <= legs_.back().length;
}

int Legs::slack(const Sketch& sketch, int cell) const {
  int least = kFar;
  for (const Leg& leg : legs_) {
    if (leg.last != 0)
      least = std::min(
          least, through(sketch, leg.fromFirst, cell) + through(sketch, leg.fromLast, cell) - leg.length);
  }
  return least;
}

int Legs::overreach(const Sketch& sketch, int cell) const {
  int most = -kFar;
  for (const Leg& leg : legs_) {
    if (leg.last != 0)
      most = std::max({most, through(sketch, leg.fromFirst, cell) - leg.length,
                       through(sketch, leg.fromLast, cell) - leg.length});
  }
  return most;
}

}  // namespace tw
