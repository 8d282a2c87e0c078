#include "shared/planner/puzzle.hpp"

#include <algorithm>
#include <bit>

namespace tw {
namespace {

constexpr int kBudget = 600;

void pushIn(std::vector<Puzzle::Crate>& crates, int from, int to) {
  const auto known = std::ranges::find(crates, from, &Puzzle::Crate::cell);
  Puzzle::Crate& crate = known == crates.end() ? crates.emplace_back(from, from) : *known;
  crate = {to, crate.origin, crate.pushes + 1};
}

}  // namespace

void Puzzle::push(int from, int to) { pushIn(crates_, from, to); }

std::optional<int> Puzzle::fewestMovesAfter(const Sketch& sketch, int from, int to) const {
  std::vector<Crate> crates = crates_;
  pushIn(crates, from, to);
  return solve(sketch, crates, to);
}

std::optional<int> Puzzle::solve(const Sketch& sketch, std::span<const Crate> crates, int floor) const {
  const Game& game = *game_;
  const Behaviours& is = game.is;
  Level level = sketch.level();
  bool drawable = !crates.empty() && game.win == WinConditions{.cover = true};
  const auto draw = [&](int cell, TileSet tiles) {
    drawable &= tiles != 0;
    if (tiles != 0) level[sketch.positionOf(cell)] = game.tiles[std::countr_zero(tiles)].symbol;
  };
  const TileSet walls = game.allTiles() & ~(is.open | is.crate);
  const char wall = walls == 0 ? game.empty() : game.tiles[std::countr_zero(walls)].symbol;
  for (Position at; at.row < level.rows; ++at.row) {
    for (at.column = 0; at.column < level.columns; ++at.column)
      level[at] = sketch.cellAt(at) == floor || sketch.isFloor(sketch.cellAt(at)) ? game.empty() : wall;
  }
  const auto onTarget = [&](int cell) {
    return std::ranges::count(crates, cell, &Crate::cell) > 0 ? is.target : ~is.target;
  };
  for (const Crate& crate : crates) draw(crate.cell, is.target & ~is.crate & ~is.start);
  for (const Crate& crate : crates) draw(crate.origin, is.crate & onTarget(crate.origin));
  draw(start_, is.start & onTarget(start_));
  if (!drawable) return std::nullopt;
  if (!solver_) solver_ = std::make_shared<Solver>(game, kBudget);
  ++solves_;
  return solver_->solve(level) == Answer::kSolved ? std::optional(solver_->cost()) : std::nullopt;
}

}  // namespace tw
