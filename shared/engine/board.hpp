// A level laid out for moving on. Every search and step-by-step play ask this class what a move does.
#pragma once

#include "shared/game/game.hpp"

namespace tw {

/// What the player has changed that decides which moves there are.
struct World {
  TileSet keys = 0;
  std::vector<int> crates;  // their cells, in order

  auto operator<=>(const World&) const = default;
};

/// Cells are numbered with a margin of outside ones round the level, which spares all bounds checks.
class Board {
 public:
  /// A Step with its offset in cells.
  struct Probe {
    CellSet cells;
    CellSet touches;  // the same if the player passes through, and otherwise none
    int offset;
    int cost;
    int skip;
    int parent;
    bool mayStop;
  };

  explicit Board(const Game& game);
  /// Keeps its memory between levels. The first start and goal count.
  void load(const Level& level);

  const Game& game() const { return *game_; }
  int size() const { return static_cast<int>(cells_.size()); }
  int cellAt(Position at) const { return (at.row + margin_) * stride_ + at.column + margin_; }
  Position positionOf(int cell) const { return {cell / stride_ - margin_, cell % stride_ - margin_}; }
  int offsetOf(Position step) const { return step.row * stride_ + step.column; }
  int moved(int cell, int offset) const { return wrapped_.empty() ? cell + offset : wrapped_[cell + offset]; }
  int content(int cell) const { return cells_[cell]; }
  const std::uint8_t* contents() const { return cells_.data(); }
  int start() const { return start_; }
  int goal() const { return goal_; }  // 0, which is outside, if there is none
  const std::vector<int>& targets() const { return targets_; }
  const std::vector<int>& pickups() const { return pickups_; }
  const World& firstWorld() const { return firstWorld_; }
  std::span<const Probe> probes() const { return probes_; }

  /// In a game whose every move is one step with no condition, apart from pushes: the other moves.
  std::span<const Probe> plainSteps() const { return plainSteps_; }
  /// The steps at which a move may stop.
  std::span<const int> stops() const { return stops_; }

  /// Lays out a world's crates and opens its locks.
  void enter(TileSet keys, std::span<const int> crates);
  void enter(const World& world) { enter(world.keys, world.crates); }
  /// What changes the world when a move touches it.
  CellSet eventful() const { return (keysInLevel_ & ~keys_) | (crates_.empty() ? 0 : only(kCrate)); }
  /// Makes `world` what it is after a move that touched those contents.
  void apply(World& world, int from, int step, CellSet touched) const;
  bool covered(std::span<const int> crates) const;

  /// Calls `visit(step, to, touched)` for each move from a cell, with the contents that it passes through.
  void forEachMove(int from, const auto& visit) const {
    std::array<CellSet, kMaxMoveLength + 1> touched;
    touched[0] = 0;
    walkSteps(probes_.data(), 0, static_cast<int>(probes_.size()), [&](const Probe& probe, int step) {
      const int cell = moved(from, probe.offset);
      const CellSet found = probe.cells & only(cells_[cell]);
      if (found == 0) return false;
      if (probe.touches != 0) touched[probe.cost] = touched[probe.cost - 1] | found;
      if (probe.mayStop) visit(step, cell, touched[probe.cost]);
      return true;
    });
  }
  /// Calls `visit(cell)` for each cell whose content is eventful.
  void forEachEventful(const auto& visit) const {
    for (const Covered& crate : crates_) visit(crate.cell);
    for (const int cell : keysInLevel_ == keys_ ? std::span<const int>() : pickups_) {
      if (has(eventful(), cells_[cell])) visit(cell);
    }
  }
  /// Whether the move that stops at `step` can be made, without passing through any of `avoided`.
  bool allows(int from, int step, CellSet avoided = 0) const {
    for (; step >= 0; step = probes_[step].parent) {
      const Probe& probe = probes_[step];
      if (!has(probe.cells & ~(probe.touches & avoided), cells_[moved(from, probe.offset)])) return false;
    }
    return true;
  }
  /// Calls `visit(cell)` for each cell that a move passes through, the last one first.
  void forEachCellOf(int from, int step, const auto& visit) const {
    for (; step >= 0; step = probes_[step].parent) {
      if (probes_[step].touches != 0) visit(moved(from, probes_[step].offset));
    }
  }
  Move moveOf(int from, int step) const;

 private:
  /// A cell, and what it holds when nothing has changed it.
  struct Covered {
    int cell;
    std::uint8_t content;
  };

  void resize(const Level& level);
  void findThings(const Level& level);

  const Game* game_;
  int margin_ = 1;
  int stride_ = 0;
  std::vector<Probe> probes_;
  std::vector<Probe> plainSteps_;
  std::vector<int> stops_;
  std::vector<std::uint8_t> cells_;
  std::vector<int> wrapped_;  // by cell: the one that it stands for; empty unless the game wraps
  int start_ = 0;
  int goal_ = 0;
  std::vector<int> targets_;
  std::vector<int> pickups_;
  std::vector<Covered> locks_;
  std::vector<Covered> crates_;
  TileSet keys_ = 0;
  TileSet keysInLevel_ = 0;  // that open a lock of it
  World firstWorld_;
};

}  // namespace tw
