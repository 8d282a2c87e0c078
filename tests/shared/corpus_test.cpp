#include <algorithm>
#include <set>

#include "tests/support/games.hpp"

namespace tw::test {
namespace {

std::set<std::string> windowsOf(std::span<const Level> levels, int rows, int columns) {
  std::set<std::string> windows;
  for (const Level& level : levels) {
    for (int i = 0; i < level.size(); ++i) {
      const Position corner = level.position(i);
      if (level.contains(corner + Position{rows - 1, columns - 1}))
        windows.insert(level.window(corner, rows, columns).tiles);
    }
  }
  return windows;
}

}  // namespace

TEST_CASE("corpus levels are distinct, well-formed, exactly labelled and made of the example's patterns") {
  for (const Game* game : {&mario(), &cave()}) {
    Assessor assess(*game, pairsOf(*game));
    std::vector<Level> all;
    for (const auto& [kind, levels] : smallCorpus(*game)) {
      for (const Level& level : levels) {
        const Assessment assessment = assess({level, kind.features});
        REQUIRE(assessment.verdict.outcome == (kind.playable ? Outcome::kPlayable : Outcome::kBlocked));
        REQUIRE(assessment.correct);
        REQUIRE(assessment.wellFormed);
        REQUIRE(game->start.columns.contains(level.find('{')[0].column));
        REQUIRE(game->goal.columns.contains(level.find('}')[0].column));
        all.push_back(level);
      }
    }
    CHECK(windowsOf(all, game->rows, game->columns).size() == 360);
    for (const auto& [rows, columns] :
         game == &mario() ? std::vector<Position>{{3, 3}} : std::vector<Position>{{1, 2}, {2, 1}}) {
      CHECK(
          std::ranges::includes(windowsOf(examplesOf(*game), rows, columns), windowsOf(all, rows, columns)));
    }
  }
}

TEST_CASE("the Mario example is rich") { CHECK(windowsOf(examplesOf(mario()), 3, 3).size() >= 120); }

TEST_CASE("mean tile counts stay near the paper's, whatever the verdict") {
  for (const Game* game : {&mario(), &cave()}) {
    const CorpusMaker maker(*game, definitionOf(*game).recipe, examplesOf(*game), "example");
    for (const bool playable : {true, false}) {
      const std::string all = toText(maker.make({playable, 3}, 300, 9));
      for (const Tile& tile : game->tiles) {
        const double mean = static_cast<double>(std::ranges::count(all, tile.symbol)) / 300;
        const double target = definitionOf(*game).recipe.meanCounts[game->indexOf(tile.symbol)];
        if (target > 0) CHECK(std::abs(mean / target - 1) < 0.25);
      }
    }
  }
}

TEST_CASE("few caves are solved by a straight corridor") {
  Judge judge(cave());
  Rate straight;
  for (const Level& level : levelsOf(smallCorpus(cave()), true)) {
    straight.add(judge(level).pathCost == level.find('}')[0].column - level.find('{')[0].column);
  }
  CHECK(straight.share() <= 0.1);
}

TEST_CASE("a corpus depends on its seed alone") {
  const CorpusMaker maker(mario(), definitionOf(mario()).recipe, examplesOf(mario()), "example");
  CHECK(maker.make({true, 1}, 60, 5) == smallCorpus(mario())[0].levels);
  CHECK(maker.make({true, 1}, 60, 6) != smallCorpus(mario())[0].levels);
  CHECK(corpusHash(smallCorpus(mario())) == "70a82438");
}

TEST_CASE("a request that cannot be met says why") {
  const auto make = [](const Level& example, CorpusClass kind) {
    return CorpusMaker(mario(), definitionOf(mario()).recipe, std::array{example}, "e.lvl").make(kind, 5, 1);
  };
  Level flat = Level::filled(14, 24, '-');
  flat.fill({13, 0}, {13, 23}, 'X');
  flat[{12, 20}] = '}';
  CHECK_REFUSED(make(flat, {true, 1}), "e.lvl: cannot be the example: it has no start");
  flat[{12, 3}] = '{';
  CHECK_REFUSED(make(flat, {true, 1}), "it has no pipe");
  flat.tiles.replace(flat.index({11, 10}), 2, "<>").replace(flat.index({12, 10}), 2, "[]");
  CHECK(make(flat, {true, 1}).size() == 5);
  CHECK_REFUSED(make(flat, {false, 1}), "only 0 of 5 unplayable levels with 1 pipe could be made");
}

}  // namespace tw::test
