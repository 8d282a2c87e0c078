#include "shared/judge/reasons.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "shared/engine/engine.hpp"
#include "shared/game/rules_text.hpp"

namespace tw {
namespace {

int countOf(const Game& game, const Level& level, TileSet tiles) {
  return static_cast<int>(
      std::ranges::count_if(level.tiles, [&](char symbol) { return game.among(tiles, symbol); }));
}

/// Those of `tiles` that the level has.
TileSet presentIn(const Game& game, const Level& level, TileSet tiles) {
  TileSet present = 0;
  for (const char symbol : level.tiles) present |= game.setOf(symbol);
  return present & tiles;
}

const std::string& firstName(const Game& game, TileSet tiles) {
  return game.tiles[std::countr_zero(tiles)].name;
}

std::string named(const Game& game, const Level& level, Position at) {
  return text("the ", game.tile(level[at]).name, " at ", describe(at));
}

Game unlocked(Game game) {
  game.is.open |= std::exchange(game.is.lock, 0);
  game.steps = compileMoves(game);
  return game;
}

bool solves(const Game& game, const Level& level, int budget) {
  return Solver(game, budget).solve(level) == Answer::kSolved;
}

/// Whether the player can get to a tile, whatever else the game asks for.
bool reaches(Game game, const Level& level, char symbol, int budget) {
  game.win = {.reach = true};
  game.goal.symbol = symbol;
  return solves(game, level, budget);
}

/// For a level that could be won if its locks were open.
std::string whyLocked(const Game& game, const Level& level, const Game& open, int budget) {
  const std::string locks = game.symbolsOf(presentIn(game, level, game.is.lock));
  for (const char symbol : locks) {
    const Tile& lock = game.tile(symbol);
    const std::string& key = game.tile(lock.key).name;
    if (level.find(lock.key).empty()) return text("there is no ", key, " for the ", lock.name);
    if (reaches(game, level, lock.key, budget)) continue;
    if (!reaches(open, level, lock.key, budget)) return text("the ", key, " cannot be reached");
    return text("the ", key, " is behind ",
                locks.size() == 1 ? "its own " + lock.name : "a lock that cannot be opened");
  }
  const Tile& lock = game.tile(locks.front());
  return text("there is no way on from the ", game.tile(lock.key).name, " to the ", lock.name);
}

std::string whyUncollected(const Game& game, const Level& level, const Solver& solver) {
  const std::vector<Position> reached = solver.reachable();
  for (const Position at : level.findAny(game.symbolsOf(game.is.pickup))) {
    if (!std::ranges::binary_search(reached, at)) return named(game, level, at) + " cannot be reached";
  }
  const auto rivals = solver.rivalPickups();
  if (!rivals) return {};
  return text("no one run takes both ", named(game, level, rivals->first), " and ",
              named(game, level, rivals->second));
}

}  // namespace

int spareCrates(const Game& game, const Level& level) {
  return countOf(game, level, game.is.crate) - countOf(game, level, game.is.target);
}

std::string whyNotOne(const Game& game, const Level& level, TileSet mark) {
  const int count = countOf(game, level, mark);
  const std::string& name = firstName(game, mark);
  return text("it has ", count == 0 ? "no " + name : counted(count, name), ", and needs exactly one");
}

std::string whyOutside(const Game& game, const Limit& limit, std::optional<double> value) {
  const Measure& measure = game.measures[limit.measure];
  return text("it has ", value ? measure.describe(*value) : "no " + measure.label(), ", and needs ",
              describe(limit));
}

std::string whyUneven(const Game& game, const Level& level) {
  const auto some = [&](TileSet tiles) {
    return counted(countOf(game, level, tiles), firstName(game, tiles));
  };
  return text("it has ", some(game.is.crate), " but ", some(game.is.target));
}

std::string whyBlocked(const Game& game, const Level& level, Solver& solver, int budget) {
  const std::string goal = "the " + game.tile(game.goal.symbol).name;
  if (game.judgedBySimulation)
    return game.win.reach ? "no run in play reaches " + goal : "no run in play wins";
  if (const auto crate = game.win.cover ? solver.lostCrate() : std::nullopt)
    return text(named(game, level, *crate), " can never be pushed onto a ", firstName(game, game.is.target));
  if (presentIn(game, level, game.is.lock) != 0) {
    if (const Game open = unlocked(game); solves(open, level, budget))
      return whyLocked(game, level, open, budget);
  }
  const TileSet dangers = presentIn(game, level, game.is.hazard | game.is.enemy);
  if (dangers != 0 && solves(withoutDangers(game), level, budget)) {
    const TileSet hazards = dangers & game.is.hazard;
    Game calm = game;
    calm.is.enemy = 0;
    return hazards == 0 || solves(calm, level, budget)
               ? text("there is no room to get past the ", firstName(game, dangers & game.is.enemy))
               : text("every way leads into the ", namesOf(game, hazards));
  }
  if (std::string cause = game.win.collect ? whyUncollected(game, level, solver) : ""; !cause.empty())
    return cause;
  if (game.win.cover)
    return text("no order of pushes puts every ", firstName(game, game.is.crate), " in place");
  if (game.win.collect)
    return game.win.reach ? "no one run collects everything and reaches " + goal
                          : "no one run collects everything";
  return "no chain of moves reaches " + goal;
}

}  // namespace tw
