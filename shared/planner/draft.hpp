// A level that a planner is making. Training and sampling both go through this class, so the network sees the
// same in both.
#pragma once

#include "shared/planner/filling.hpp"
#include "shared/planner/placement.hpp"
#include "shared/planner/route.hpp"

namespace tw {

struct Question {
  Choice choice = Choice::kPlace;
  int options = 0;
  /// The options that keep to the rules, the plan and the request. The network is told them, and is free to
  /// take any other.
  Options hints = 0;
};

class Draft {
 public:
  Draft(const Planner& planner, Brief brief);

  bool finished() const { return question_.options == 0; }
  const Question& question() const { return question_; }
  void choose(int option);
  const Level& level() const { return sketch_.level(); }

  /// In a level that is written in columns, the option that leaves the rest of the column empty.
  int restOption() const { return planner_->game.tileCount(); }

  const Planner& planner() const { return *planner_; }
  const Brief& brief() const { return brief_; }
  const Sketch& sketch() const { return sketch_; }
  const Placement& placement() const { return placement_; }
  const Route& route() const { return route_; }
  const Filling& filling() const { return filling_; }
  /// How much of each of Planner::told is still to come.
  std::span<const int> owed() const { return owed_; }
  /// What is being placed; it has no tiles if that is the beginning of the route.
  const Level& stamp() const { return stamp_; }
  /// The corners of the features that have been placed.
  std::span<const Position> stamps() const { return stamps_; }

 private:
  void placeNext();
  void takePlace(Position corner);
  void beginRoute(Position at);
  void decide(int tile);
  Options tileHints() const;
  void countOwed();
  void ask();

  const Planner* planner_;
  Brief brief_;
  Sketch sketch_;
  Placement placement_;
  Route route_;
  Filling filling_;
  Question question_;
  Level stamp_;
  std::vector<Position> stamps_;
  int keptStamps_ = 0;
  TileSet unplaced_;
  std::vector<int> owed_;
};

}  // namespace tw
