#include "shared/repair/single_change.hpp"

#include <algorithm>
#include <bit>

#include "shared/repair/annealing.hpp"

namespace tw {
namespace {

/// Finds the tiles that alone stop some move. A route that one change opens has a first new move, which
/// begins where the player can already get to, and a last, from whose end the goal is already in reach. So
/// only a tile that is found from both ends is worth judging.
class Obstacles {
 public:
  Obstacles(const Game& game, const Level& level) : game_(game), level_(level) {
    for (int last = 0; last < std::ssize(game.steps); ++last) {
      if (!game.steps[last].mayStop) continue;
      Tests& tests = moves_.emplace_back(Tests{{{}, game.passable(false) | game.is.diggable}});
      for (const int step : stepsTo(game.steps, last)) tests.push_back(game.steps[step]);
    }
  }

  std::vector<Position> between(Position start, Position goal) const {
    const std::vector<bool> ahead = metFrom(start, false);
    const std::vector<bool> behind = metFrom(goal, true);
    std::vector<Position> found;
    for (int cell = 0; cell < level_.size(); ++cell) {
      if (ahead[cell] && behind[cell]) found.push_back(level_.position(cell));
    }
    return found;
  }

 private:
  using Tests = std::vector<CellTest>;
  static constexpr int kFree = -1;
  static constexpr int kHopeless = -2;

  /// The one cell that stops a move, kFree or kHopeless.
  int obstacleTo(const Tests& move, Position from) const {
    int obstacle = kFree;
    for (const CellTest& test : move) {
      const Position at = game_.wrapped(level_, from + test.offset);
      if (has(test.cells, game_.contentAt(level_, at))) continue;
      if (!level_.contains(at) || (obstacle != kFree && obstacle != level_.index(at))) return kHopeless;
      obstacle = level_.index(at);
    }
    return obstacle;
  }

  std::vector<bool> metFrom(Position origin, bool backwards) const {
    std::vector<bool> met(level_.size());
    std::vector<bool> reached(level_.size());
    reached[level_.index(origin)] = true;
    for (std::vector<Position> todo{origin}; !todo.empty();) {
      const Position here = todo.back();
      todo.pop_back();
      for (const Tests& move : moves_) {
        const Position end = move.back().offset;
        const Position there = game_.wrapped(level_, backwards ? here - end : here + end);
        const int obstacle = obstacleTo(move, backwards ? there : here);
        if (obstacle >= 0) met[obstacle] = true;
        if (obstacle != kFree || reached[level_.index(there)]) continue;
        reached[level_.index(there)] = true;
        todo.push_back(there);
      }
    }
    return met;
  }

  const Game& game_;
  const Level& level_;
  std::vector<Tests> moves_;
};

/// Every position at which one change might be enough.
std::vector<Position> candidates(const Game& game, const PairRules& rules, const Level& level) {
  constexpr std::size_t kMostFlaws = 5;  // a tile and its neighbours
  if (!game.isPlainRoute()) {
    std::vector<Position> all;
    for (int cell = level.size() - 1; cell >= 0; --cell) all.push_back(level.position(cell));
    return all;
  }
  for (const Mark& mark : {game.start, game.goal}) {
    const std::vector<Position> marks = level.find(mark.symbol);
    if (marks.size() > 1) return marks.size() == 2 ? marks : std::vector<Position>();
  }
  for (const Mark& mark : {game.start, game.goal}) {
    if (!level.find(mark.symbol).empty()) continue;
    std::vector<Position> usual;
    for (int cell = level.size() - 1; cell >= 0; --cell) {
      if (game.columnsFor(mark, level.columns).contains(cell % level.columns))
        usual.push_back(level.position(cell));
    }
    return usual;
  }
  const std::vector<Position> flawed = flaws(game, rules, level);
  if (!flawed.empty()) return flawed.size() <= kMostFlaws ? flawed : std::vector<Position>();
  return Obstacles(game, level)
      .between(level.find(game.start.symbol).front(), level.find(game.goal.symbol).front());
}

}  // namespace

std::optional<Level> singleChange(const Game& game, const PairRules& rules, Level level, bool keepFeatures) {
  const int features = game.countFeatures(level);
  Judge judge(game, kRepairBudget);
  std::int64_t work = 0;
  std::optional<Level> withOtherCount;
  for (const Position at : candidates(game, rules, level)) {
    if (work > kRepairWork && !game.isPlainRoute()) break;
    const char was = level[at];
    for (TileSet rest = tilesThatFit(game, rules, level, at) & ~game.setOf(was); rest != 0;
         rest &= rest - 1) {
      level[at] = game.tiles[std::countr_zero(rest)].symbol;
      const Verdict verdict = judge(level);
      work += judge.work();
      if (!verdict.playable() || !isWellFormed(game, rules, level)) continue;
      if (verdict.features == features) return level;
      if (!keepFeatures && !withOtherCount) withOtherCount = level;
    }
    level[at] = was;
  }
  return withOtherCount;
}

}  // namespace tw
