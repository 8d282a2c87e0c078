// A level played a move at a time: a small state, and its successors.
#pragma once

#include "shared/engine/board.hpp"

namespace tw {

struct State {
  Position player;
  World world;
  std::vector<Position> taken;  // pick-ups, in order
  bool dead = false;

  auto operator<=>(const State&) const = default;
};

struct Transition {
  Move move;
  Position direction;  // from where it began to where it stopped, as if the sides were not joined
  State next;
};

/// The same rules, where hazards and enemies do no harm.
Game withoutDangers(Game game);

class Engine {
 public:
  /// Refuses a level with no start.
  Engine(const Game& game, Level level);
  Engine(const Engine&) = delete;  // board_ points to harmless_
  Engine& operator=(const Engine&) = delete;

  const Level& level() const { return level_; }
  State start() const;
  /// With those that end in death, which the solver never tries.
  std::vector<Transition> successors(const State& state);
  bool won(const State& state) const;
  /// Whether the player has neither ground nor a hold, in a game with gravity.
  bool falling(const State& state);
  /// The crates, and the pick-ups and locks that are left, each as the tile that shows it.
  std::vector<std::pair<Position, char>> things(const State& state) const;

 private:
  const Game* game_;
  Game harmless_;
  Level level_;
  Board board_;
  Board safe_;  // by the true rules
};

}  // namespace tw
