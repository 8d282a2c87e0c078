#include "shared/corpus/level_search.hpp"

#include <set>

#include "shared/corpus/searched_corpus.hpp"
#include "shared/judge/targets.hpp"
#include "tests/support/games.hpp"

namespace tw::test {
namespace {

SearchedLevel searched(std::string_view name, std::initializer_list<std::string> words, int number) {
  const Definition& definition = definitionOf(name);
  const SearchSettings settings = definition.recipe.search.value_or(SearchSettings());
  return LevelSearch(definition.game, settings,
                     settings.examples ? examplesOf(definition.game) : std::vector<Level>())
      .find(parseTargets(definition.game, words, "test"), Random(5, number));
}

TEST_CASE("search makes playable levels that differ, within the recipe's limits") {
  int games = 0;
  for (const std::string& name : everyGame()) {
    const Definition& definition = definitionOf(name);
    if (!definition.recipe.search) continue;
    CAPTURE(name);
    ++games;
    std::set<std::string> made;
    for (int number = 0; number < 4; ++number) {
      const Level level = searched(name, {}, number).level;
      const Analysis analysis = Judge(definition.game).analyse(level);
      REQUIRE(analysis.verdict.playable());
      CHECK(missOf(definition.game, definition.recipe.search->limits, analysis.measures) == 0);
      CHECK(made.insert(level.tiles).second);
    }
    CHECK(made.contains(searched(name, {}, 0).level.tiles));
  }
  CHECK(games >= 3);
}

TEST_CASE("search meets several targets at once, and they override the recipe's limits") {
  const Game& dungeon = gameOf("dungeon");
  for (int number = 0; number < 4; ++number) {
    const SearchedLevel found = searched("dungeon", {"monsters=7", "to-key=20", "to-door=5..5"}, number);
    REQUIRE(found.onTarget);
    CHECK(measureOf(dungeon, "monsters", found.level) == 7);
    CHECK(std::abs(measureOf(dungeon, "to-key", found.level) - 20) <= 2);
    CHECK(measureOf(dungeon, "to-door", found.level) == 5);
    CHECK(measureOf(dungeon, "regions", found.level) == 1);
  }
}

TEST_CASE("search keeps a game's border and the columns of its marks") {
  for (const char* name : {"cave", "tower"}) {
    const Game& game = gameOf(name);
    const SearchedLevel found = searched(name, {}, 0);
    REQUIRE(found.onTarget);
    for (int i = 0; i < found.level.size(); ++i)
      CHECK(game.among(game.allowedAt(found.level, found.level.position(i)), found.level.tiles[i]));
    for (const Mark& mark : game.marks())
      CHECK(mark.columns.contains(found.level.find(mark.symbol)[0].column));
  }
}

TEST_CASE("search from examples keeps their windows, and leaves them far behind") {
  const Game& game = gameOf("ladders");
  // Past its sides, a level goes on as it is.
  const auto windowsOf = [&](Level level) {
    std::ranges::replace(level.tiles, game.start.symbol, game.empty());
    std::set<std::string> windows;
    for (int i = level.columns; i < level.size() - level.columns; ++i) {
      const auto [row, column] = level.position(i);
      std::string window;
      for (int near = 0; near < 9; ++near)
        window += level[{row + near / 3 - 1, std::clamp(column + near % 3 - 1, 0, level.columns - 1)}];
      windows.insert(window);
    }
    return windows;
  };
  std::set<std::string> known;
  for (const Level& example : examplesOf(game)) {
    for (const Level& image : {example, example.mirrored()}) known.merge(windowsOf(image));
  }
  const SearchedLevel found = searched("ladders", {"gold=9"}, 0);
  REQUIRE(found.onTarget);
  CHECK(std::ranges::includes(known, windowsOf(found.level)));
  for (const Level& example : examplesOf(game)) CHECK(hammingDistance(example, found.level) > 30);
}

TEST_CASE("a corpus from search covers the recipe's ranges") {
  const Definition& maze = definitionOf("maze");
  std::vector<double> lengths;
  for (const Level& level : searchForCorpus(
           maze.game, LevelSearch(maze.game, maze.recipe.search.value_or(SearchSettings())), 16, 1))
    lengths.push_back(measureOf(maze.game, "longest-path", level));
  CHECK(std::ranges::min(lengths) < 50);
  CHECK(std::ranges::max(lengths) > 75);
}

TEST_CASE("a request that cannot be met gives the nearest playable level") {
  const SearchedLevel found = searched("dungeon", {"keys=3"}, 0);
  CHECK(found.playable);
  CHECK_FALSE(found.onTarget);
  CHECK(measureOf(gameOf("dungeon"), "keys", found.level) == 1);
}

}  // namespace
}  // namespace tw::test
