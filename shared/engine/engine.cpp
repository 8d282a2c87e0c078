#include "shared/engine/engine.hpp"

#include <algorithm>

namespace tw {

Game withoutDangers(Game game) {
  game.is.hazard = game.is.enemy = 0;
  game.steps = compileMoves(game);
  return game;
}

Engine::Engine(const Game& game, Level level)
    : game_(&game),
      harmless_(withoutDangers(game)),
      level_(std::move(level)),
      board_(harmless_),
      safe_(game) {
  board_.load(level_);
  safe_.load(level_);
  if (board_.start() == 0) refuse("This level has no start to play from.");
}

State Engine::start() const { return {board_.positionOf(board_.start()), board_.firstWorld()}; }

std::vector<Transition> Engine::successors(const State& state) {
  std::vector<Transition> all;
  if (state.dead) return all;
  const auto addMoves = [&](Board& board, bool fatal) {
    board.enter(state.world);
    const int from = board.cellAt(state.player);
    const auto known = std::ssize(all);
    board.forEachMove(from, [&](int step, int to, CellSet touched) {
      Transition made{board.moveOf(from, step), board.game().steps[step].offset, state};
      if (std::ranges::count(all.begin(), all.begin() + known, made.move, &Transition::move) > 0) return;
      State& next = made.next;
      next.player = board.positionOf(to);
      next.dead = fatal;
      board.apply(next.world, from, step, touched);
      for (const Position at : made.move.tiles) {
        const auto place = std::ranges::lower_bound(next.taken, at);
        if (game_->among(game_->is.pickup, level_[at]) && (place == next.taken.end() || *place != at))
          next.taken.insert(place, at);
      }
      all.push_back(std::move(made));
    });
  };
  addMoves(safe_, false);
  if (harmless_.is != game_->is) addMoves(board_, true);
  return all;
}

bool Engine::won(const State& state) const {
  const auto [reach, collect, cover] = game_->win;
  return !state.dead && (!reach || level_[state.player] == game_->goal.symbol) &&
         (!collect || state.taken.size() == board_.pickups().size()) &&
         (!cover || board_.covered(state.world.crates));
}

bool Engine::falling(const State& state) {
  board_.enter(state.world);
  const auto content = [&](Position offset) { return board_.content(board_.cellAt(state.player + offset)); };
  return game_->hasGravity() && !has(game_->ground(), content({1, 0})) &&
         !has(game_->is.ladder | game_->is.rope, content({}));
}

std::vector<std::pair<Position, char>> Engine::things(const State& state) const {
  const Game& game = *game_;
  std::vector<std::pair<Position, char>> all;
  const TileSet locks = game.is.lock & game.movable() & ~game.openedBy(state.world.keys);
  for (const Position at : level_.findAny(game.symbolsOf(game.is.pickup | locks))) {
    if (!std::ranges::binary_search(state.taken, at)) all.emplace_back(at, level_[at]);
  }
  for (const int crate : state.world.crates) {
    const TileSet alike = game.is.crate & (board_.covered({&crate, 1}) ? game.is.target : ~game.is.target);
    all.emplace_back(board_.positionOf(crate), game.symbolsOf(alike == 0 ? game.is.crate : alike).front());
  }
  return all;
}

}  // namespace tw
