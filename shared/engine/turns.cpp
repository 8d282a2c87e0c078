#include "shared/engine/turns.hpp"

#include <algorithm>

namespace tw {
namespace {

std::optional<State> moved(Engine& engine, const State& state, char letter) {
  for (Transition& transition : engine.successors(state)) {
    if (letterOf(transition.direction) == letter) return std::move(transition.next);
  }
  return std::nullopt;
}

/// Where the only move is down, nobody need press for it. Nothing can be done about a fall out of the level.
std::optional<State> fallen(Engine& engine, const State& state) {
  if (state.dead || engine.won(state) || !engine.falling(state)) return std::nullopt;
  const std::vector<Transition> moves = engine.successors(state);
  if (moves.size() == 1 && letterOf(moves[0].direction) == 'd') return moves[0].next;
  if (!moves.empty() || state.player.row + 1 < engine.level().rows) return std::nullopt;
  State lost = state;
  lost.dead = true;
  return lost;
}

}  // namespace

char letterOf(Position direction) {
  constexpr std::array<std::string_view, 3> kLetters{"que", "l.r", "zdx"};
  return kLetters[direction.row + 1][direction.column + 1];
}

std::vector<State> afterPress(Engine& engine, const State& state, char letter) {
  std::vector<State> states;
  if (engine.won(state)) return states;
  for (auto next = moved(engine, state, letter); next; next = fallen(engine, states.back()))
    states.push_back(*std::move(next));
  return states;
}

std::string pressesFor(Engine& engine, std::span<const Move> solution) {
  std::string presses;
  State state = engine.start();
  for (std::size_t made = 0; made < solution.size() && !engine.won(state);) {
    const std::vector<Transition> moves = engine.successors(state);
    presses += letterOf(std::ranges::find(moves, solution[made], &Transition::move)->direction);
    const std::vector<State> states = afterPress(engine, state, presses.back());
    state = states.back();
    made += states.size();
  }
  return presses;
}

}  // namespace tw
