#include "shared/engine/board.hpp"

#include <algorithm>
#include <utility>

#include "shared/game/patrols.hpp"

namespace tw {

Board::Board(const Game& game) : game_(&game) {
  for (const Step& step : game.steps) {
    margin_ = std::max({margin_, std::abs(step.offset.row), std::abs(step.offset.column)});
    if (step.mayStop) stops_.push_back(static_cast<int>(&step - game.steps.data()));
  }
}

void Board::resize(const Level& level) {
  const int cells = (level.rows + 2 * margin_) * (level.columns + 2 * margin_);
  if (stride_ == level.columns + 2 * margin_ && size() == cells) return;
  stride_ = level.columns + 2 * margin_;
  cells_.assign(cells, kOutside);
  probes_.clear();
  for (const Step& step : game_->steps) {
    probes_.push_back({step.cells, step.passes ? step.cells : 0, offsetOf(step.offset), step.cost, step.skip,
                       step.parent, step.mayStop});
  }
  plainSteps_.clear();
  for (const int stop : stops_) {
    if (game_->steps[stop].action != Action::kPush) plainSteps_.push_back(probes_[stop]);
  }
  if (game_->wraps || std::ranges::any_of(plainSteps_, [](const Probe& probe) { return probe.parent >= 0; }))
    plainSteps_.clear();
  wrapped_.resize(game_->wraps ? cells : 0);
  for (int cell = 0; cell < std::ssize(wrapped_); ++cell)
    wrapped_[cell] = cellAt(game_->wrapped(level, positionOf(cell)));
}

void Board::load(const Level& level) {
  const Game& game = *game_;
  resize(level);
  const std::uint8_t* const indexOf = game.indexOfSymbol.data();
  for (int row = 0; row < level.rows; ++row) {
    std::ranges::transform(level.row(row), &cells_[cellAt({row, 0})],
                           [indexOf](unsigned char symbol) { return indexOf[symbol]; });
  }
  const auto cellOf = [&](char symbol) {
    const std::size_t at = level.tiles.find(symbol);
    return at == std::string::npos ? 0 : cellAt(level.position(static_cast<int>(at)));
  };
  start_ = cellOf(game.start.symbol);
  goal_ = cellOf(game.goal.symbol);
  if ((game.is.pickup | game.is.target | game.is.crate) != 0) findThings(level);
  if (game.is.enemy == 0) return;
  for (const Patrol& patrol : patrolsOf(game, level)) {
    if (patrol.passable) continue;
    const int first = cellAt({patrol.row, patrol.columns.first});
    std::fill_n(&cells_[first], patrol.columns.last - patrol.columns.first + 1, kGuarded);
    std::erase_if(locks_, [&](const Covered& lock) { return cells_[lock.cell] == kGuarded; });
  }
}

void Board::findThings(const Level& level) {
  const Game& game = *game_;
  const Behaviours& is = game.is;
  for (auto* list : {&targets_, &pickups_, &firstWorld_.crates}) list->clear();
  locks_.clear();
  crates_.clear();
  keys_ = keysInLevel_ = 0;
  const TileSet things = is.pickup | is.target | is.crate | is.lock | is.start;
  for (int row = 0; row < level.rows; ++row) {
    for (int cell = cellAt({row, 0}), end = cell + level.columns; cell < end; ++cell) {
      const std::uint8_t tile = cells_[cell];
      if (!has(things, tile)) continue;
      if (has(is.start, tile) && start_ == 0) start_ = cell;
      if (has(is.target, tile)) targets_.push_back(cell);
      if (has(is.pickup, tile)) pickups_.push_back(cell);
      if (has(is.lock, tile)) {
        locks_.push_back({cell, tile});
        keysInLevel_ |= game.setOf(game.tiles[tile].key);
      }
      if (has(is.crate, tile)) {
        firstWorld_.crates.push_back(cell);
        cells_[cell] = game.indexOf(game.beneath(game.tiles[tile].symbol));
      }
    }
  }
  enter(firstWorld_);
}

void Board::enter(TileSet keys, std::span<const int> crates) {
  for (const auto [cell, content] : crates_) cells_[cell] = content;
  if (std::exchange(keys_, keys) != keys) {
    const TileSet opened = game_->openedBy(keys);
    for (const auto [cell, content] : locks_) cells_[cell] = has(opened, content) ? 0 : content;
  }
  crates_.resize(crates.size());
  for (std::size_t i = 0; i < crates.size(); ++i)
    crates_[i] = {crates[i], std::exchange(cells_[crates[i]], kCrate)};
}

void Board::apply(World& world, int from, int step, CellSet touched) const {
  world.keys |= static_cast<TileSet>(touched) & keysInLevel_;
  if (!has(touched, kCrate)) return;
  const int offset = probes_[step].offset;
  auto crate = std::ranges::find(world.crates, moved(from, offset));
  *crate = moved(*crate, offset);
  for (; crate != world.crates.begin() && crate[-1] > *crate; --crate) std::swap(crate[-1], *crate);
  for (; crate + 1 != world.crates.end() && crate[1] < *crate; ++crate) std::swap(crate[1], *crate);
}

bool Board::covered(std::span<const int> crates) const { return std::ranges::includes(targets_, crates); }

Move Board::moveOf(int from, int step) const {
  Move move{std::vector<Position>(probes_[step].cost + 1), game_->steps[step].action};
  auto tile = move.tiles.end();
  forEachCellOf(from, step, [&](int cell) { *--tile = positionOf(cell); });
  move.tiles.front() = positionOf(from);
  return move;
}

}  // namespace tw
