#include "shared/corpus/searched_corpus.hpp"

#include <algorithm>
#include <unordered_set>

#include "shared/judge/floor.hpp"

namespace tw {
namespace {

constexpr int kBatch = 64;
constexpr int kMostFailuresInARow = 2 * kBatch;

/// Moves the start and the goal onto the level's longest path, so that a planner can draw both as one route.
void markLongestPath(const Game& game, Level& level, Random random) {
  const std::vector<Position> path = traceLongestPath(game, level);
  const int steps = static_cast<int>(path.size()) - 1;
  if (steps < 4) return;
  // Mostly far apart, which makes the better maze.
  const int spare = std::min(random.below(steps * 2 / 3), random.below(steps * 2 / 3));
  const int first = random.below(spare + 1);
  std::pair ends{path[first], path[first + steps - spare]};
  if (random.below(2) == 0) std::swap(ends.first, ends.second);
  Level marked = level;
  for (const Mark& mark : game.marks()) std::ranges::replace(marked.tiles, mark.symbol, game.empty());
  if (marked[ends.first] != game.empty() || marked[ends.second] != game.empty() ||
      !game.start.columns.contains(ends.first.column) || !game.goal.columns.contains(ends.second.column))
    return;
  marked[ends.first] = game.start.symbol;
  marked[ends.second] = game.goal.symbol;
  if (Judge(game)(marked).playable()) level = std::move(marked);
}

}  // namespace

std::vector<Level> searchForCorpus(const Game& game, const LevelSearch& search, int count, std::uint64_t seed,
                                   const Parallel& parallel, const std::function<void()>& made) {
  const bool alongLongest = game.win.reach && std::ranges::any_of(game.measures, [](const Measure& measure) {
                              return measure.kind->name == "longest-path";
                            });
  std::vector<Level> levels;
  std::unordered_set<std::string> seen;
  for (std::int64_t first = 0, failures = 0; std::ssize(levels) < count;) {
    std::vector<SearchedLevel> found(std::min<std::size_t>(kBatch, count - levels.size()));
    parallel(static_cast<int>(found.size()), [&](int i) {
      found[i] = search.find({}, Random(seed, first + i));
      if (alongLongest && found[i].onTarget) markLongestPath(game, found[i].level, Random(~seed, first + i));
    });
    first += std::ssize(found);
    for (SearchedLevel& result : found) {
      if (result.onTarget && seen.insert(result.level.tiles).second) {
        levels.push_back(std::move(result.level));
        failures = 0;
        if (made) made();
      } else if (++failures > kMostFailuresInARow) {
        refuse("search found only ", grouped(std::ssize(levels)), " of ", counted(count, "level"), " of ",
               game.title, R"(; widen the "limits" of its "search", or ask for fewer)");
      }
    }
  }
  return levels;
}

}  // namespace tw
