#include "shared/game/moves.hpp"

#include <algorithm>

#include "shared/game/arcs.hpp"
#include "shared/game/game.hpp"

namespace tw {
namespace {

using Tests = std::vector<CellTest>;

class MoveTree {
 public:
  void add(const Tests& tests, const MoveRule& rule) {
    const bool fromFeet = rule.needs != Support::kNone && rule.needs != Support::kLadder;
    Action action = rule.action;
    MoveTree* node = this;
    for (const CellTest& test : tests) {
      auto found = std::ranges::find_if(node->branches_, [&](const MoveTree& branch) {
        return test == static_cast<CellTest>(branch.step_);
      });
      if (found == node->branches_.end()) {
        found = node->branches_.emplace(found);
        found->step_ = {test, node->step_.cost + (test.passes ? 1 : 0)};
      }
      node = &*found;
      if (test.passes && test.offset.row < 0 && fromFeet && action == Action::kPlain) action = Action::kJump;
      if (!test.passes || (!rule.stopAnywhere && &test != &tests.back())) continue;
      node->step_.mayStop = true;
      node->step_.action = action;
    }
  }

  void flattenInto(std::vector<Step>& steps, int parent) const {
    for (const MoveTree& branch : branches_) {
      const int at = static_cast<int>(steps.size());
      steps.push_back(branch.step_);
      steps[at].parent = parent;
      branch.flattenInto(steps, at);
      steps[at].skip = static_cast<int>(steps.size());
    }
  }

 private:
  Step step_;
  std::vector<MoveTree> branches_;
};

/// The ways to have a support. No cell has it in two of them, so no move is offered twice.
std::vector<Tests> waysToHave(const Game& game, Support support) {
  constexpr Position kBelow{1, 0};
  const CellSet holds = game.is.ladder | game.is.rope;
  if (support == Support::kNone) return {{}};
  if (support == Support::kLadder) return {{{{}, game.is.ladder}}};
  if (support == Support::kSpring) return {{{kBelow, game.is.spring}}};
  if (support == Support::kGround || holds == 0) return {{{kBelow, game.ground()}}};
  return {{{{}, holds}}, {{{}, ~holds}, {kBelow, game.ground()}}};
}

Tests testsOf(const Game& game, const MoveRule& rule) {
  Tests tests = rule.conditions;
  Position last;
  for (const Position offset : rule.steps) {
    tests.push_back({offset, game.passable(offset.row > last.row), true});
    last = offset;
  }
  if (rule.action == Action::kDig) tests.back().cells = game.is.diggable;
  if (rule.action == Action::kPush) {
    tests.back().cells = only(kCrate);
    // The crate comes first, since most cells have none beside them.
    tests.insert(tests.end() - 1, {{last, only(kCrate)}, {last + last, game.is.open & ~game.is.pickup}});
  }
  return tests;
}

}  // namespace

std::vector<int> stepsTo(std::span<const Step> steps, int last) {
  std::vector<int> chain;
  for (int i = last; i >= 0; i = steps[i].parent) chain.push_back(i);
  std::ranges::reverse(chain);
  return chain;
}

std::vector<Step> compileMoves(const Game& game) {
  MoveTree tree;
  const auto add = [&](const MoveRule& rule, Tests tests) {
    for (int side = 0; side < (rule.mirror ? 2 : 1); ++side) {
      for (Tests way : waysToHave(game, rule.needs)) {
        way.insert(way.end(), tests.begin(), tests.end());
        tree.add(way, rule);
      }
      for (CellTest& test : tests) test.offset.column = -test.offset.column;
    }
  };
  // Of equally cheap paths the search takes the one with earlier steps, so this order is part of a verdict.
  std::vector<MoveRule> rules = game.movesFollowPhysics() ? movesOnFoot(game) : game.moves;
  std::ranges::stable_partition(rules, [](const MoveRule& rule) { return rule.needs == Support::kNone; });
  for (const MoveRule& rule : rules) add(rule, testsOf(game, rule));
  if (game.movesFollowPhysics()) {
    for (const Arc& arc : arcsOf(game))
      add({.needs = arc.needs, .stopAnywhere = true, .mirror = true}, arc.tests);
  }
  std::vector<Step> steps;
  tree.flattenInto(steps, -1);
  return steps;
}

}  // namespace tw
