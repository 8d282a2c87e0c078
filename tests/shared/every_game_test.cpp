// What must hold in any game. A new one is tested by being in assets/games/.
#include <map>
#include <numeric>
#include <set>

#include "shared/engine/turns.hpp"
#include "shared/game/rules_text.hpp"
#include "shared/repair/repair.hpp"
#include "shared/sim/episode.hpp"
#include "tests/support/games.hpp"

namespace tw::test {
namespace {

/// Any tiles, with one start, one goal if there is one, and a target for each crate.
Level smallLevel(const Game& game, Random& random) {
  const int rows = 3 + random.below(3);
  Level level = Level::filled(rows, 3 + random.below(4), game.empty());
  const std::string others = game.symbolsOf(~game.markTiles() & ~game.is.crate & ~game.is.target & ~1U);
  const std::string solid = game.symbolsOf(~game.is.open & ~game.movable() & ~game.markTiles());
  const int crowd = 2 + random.below(5);
  for (char& tile : level.tiles) {
    const std::string& kinds = random.below(2) == 0 ? solid : others;
    if (random.below(10) < crowd) tile = kinds[random.below(std::ssize(kinds))];
  }
  std::string things = game.win.reach ? text(game.start.symbol, game.goal.symbol) : text(game.start.symbol);
  for (int i = game.win.cover ? 1 + random.below(4) / 3 : 0; i > 0; --i)
    things += text(game.symbolsOf(game.is.crate)[0], game.symbolsOf(game.is.target)[0]);
  std::vector<int> cells(level.size());
  std::iota(cells.begin(), cells.end(), 0);
  random.shuffle(cells);
  for (std::size_t i = 0; i < things.size(); ++i) level.tiles[cells[i]] = things[i];
  return level;
}

/// Dijkstra's algorithm over whole states, with no pruning.
std::optional<int> bruteForce(const Game& game, const Level& level) {
  Engine engine(game, level);
  std::set<State> done;
  for (std::multimap<int, State> open{{0, engine.start()}}; !open.empty();) {
    const auto entry = open.extract(open.begin());
    if (engine.won(entry.mapped())) return entry.key();
    if (!done.insert(entry.mapped()).second) continue;
    for (Transition& made : engine.successors(entry.mapped())) {
      if (!game.win.collect) made.next.taken.clear();
      if (!done.contains(made.next))
        open.emplace(entry.key() + std::ssize(made.move.tiles) - 1, std::move(made.next));
    }
  }
  return std::nullopt;
}

/// The same in real time, with an agent's choices and no states merged.
bool bruteForceInPlay(const Simulation& simulation) {
  std::set<std::array<int, 7>> seen;
  for (std::vector todo{simulation.spawn()}; !todo.empty();) {
    const Player before = todo.back();
    todo.pop_back();
    for (int action = 0; action < kActions; ++action) {
      Player p = before;
      for (int tick = 0; tick < kTicksPerDecision; ++tick) simulation.step(p, controlsOf(action));
      if (p.fate == Fate::kWon) return true;
      if (p.fate == Fate::kPlaying &&
          seen.insert({p.x, p.y, p.speedX, p.speedY, p.coyoteTicks, p.jumpBuffer, p.jumpHeld ? 1 : 0}).second)
        todo.push_back(p);
    }
  }
  return false;
}

void checkReplay(const Game& game, const Level& level, std::span<const Move> solution, int cost) {
  Engine engine(game, level);
  State state = engine.start();
  for (const Move& move : solution) {
    const std::vector<Transition> moves = engine.successors(state);
    const auto made = std::ranges::find_if(
        moves, [&](const Transition& each) { return each.move == move && !each.next.dead; });
    REQUIRE(made != moves.end());
    state = made->next;
    cost -= static_cast<int>(move.tiles.size()) - 1;
  }
  REQUIRE(engine.won(state));
  REQUIRE(cost == 0);
  if (!game.inTurns) return;
  state = engine.start();
  for (const char letter : pressesFor(engine, solution)) state = afterPress(engine, state, letter).back();
  REQUIRE(engine.won(state));
}

void checkRun(const Game& game, const Level& level) {
  const Simulation simulation(game, level);
  Player player = simulation.spawn();
  for (const Controls controls :
       searchForRun(simulation, game.judgedBySimulation ? kAgentStyle : SearchStyle()).run)
    simulation.step(player, controls);
  REQUIRE(player.fate == Fate::kWon);
}

}  // namespace

TEST_CASE(
    "in every game, the solver agrees with brute force on small levels, and its solutions replay to a win") {
  for (const std::string& name : everyGame()) {
    CAPTURE(name);
    const Game& game = gameOf(name);
    Solver solver(game);
    Judge judge(game);
    Random random(11);
    Rate solved;
    for (int i = 0; i < (game.inTurns ? 400 : 120); ++i) {
      const Level level = smallLevel(game, random);
      CAPTURE(toText(level));
      const std::optional<int> least = bruteForce(game, level);
      REQUIRE(solver.solve(level) == (least ? Answer::kSolved : Answer::kUnsolvable));
      solved.add(least.has_value());
      if (least) {
        const int cost = solver.cost();
        REQUIRE((game.win.collect ? cost >= *least : cost == *least));
        checkReplay(game, level, solver.solution(), cost);
      }
      const Analysis analysis = judge.analyse(level);
      REQUIRE(analysis.reason.empty() == analysis.verdict.playable());
      if (!game.judgedBySimulation || level.size() > 12) continue;
      REQUIRE(analysis.verdict.playable() == bruteForceInPlay(Simulation(game, level)));
      if (analysis.verdict.playable()) checkRun(game, level);
    }
    CHECK(solved.hits >= 5);
    CHECK(solved.count - solved.hits >= 5);
  }
}

TEST_CASE("in every game, the example levels can be won, by moves and in play") {
  for (const std::string& name : everyGame()) {
    const Game& game = gameOf(name);
    CHECK(describeRules(game).front().starts_with("To win, "));
    for (const Level& level : examplesOf(game)) {
      CAPTURE(toText(level));
      const Analysis analysis = Judge(game).analyse(level);
      REQUIRE(analysis.reason == "");
      checkReplay(game, level, analysis.solution, analysis.verdict.pathCost);
      if (!game.inTurns) checkRun(game, level);
    }
  }
}

TEST_CASE("in every game, repair makes most small levels playable, and gives no other") {
  for (const std::string& name : everyGame()) {
    CAPTURE(name);
    const Game& game = gameOf(name);
    Random random(12);
    Rate mended;
    while (mended.count < 8) {
      Level level = smallLevel(game, random);
      level.tiles[random.below(level.size())] = game.tiles[random.below(game.tileCount())].symbol;
      if (Judge(game)(level).playable() || !isWellFormed(game, anyPairs(), level)) {
        if (game.alphabet().wall != 0) break;  // none is well-formed; repair_test.cpp has such games
        continue;
      }
      CAPTURE(toText(level));
      const std::optional<Level> result = repair(game, anyPairs(), level);
      mended.add(result.has_value());
      if (result) REQUIRE(Judge(game)(*result).playable());
    }
    CHECK(4 * mended.hits >= 3 * mended.count);
  }
}

}  // namespace tw::test
