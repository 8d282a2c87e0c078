#include "shared/import/segments.hpp"

#include <algorithm>

#include "shared/import/marks.hpp"
#include "tests/support/games.hpp"

namespace tw::test {
namespace {

using Files = std::vector<std::vector<Level>>;

/// The levels side by side, each without `trim` columns at either end, and with no marks.
Level sideBySide(std::span<const Level> levels, int trim) {
  Level wide{levels[0].rows, static_cast<int>(levels.size()) * (levels[0].columns - 2 * trim), {}};
  for (int row = 0; row < wide.rows; ++row) {
    for (const Level& level : levels) wide.tiles += level.row(row).substr(trim, level.columns - 2 * trim);
  }
  std::ranges::replace_if(wide.tiles, [](char symbol) { return symbol == '{' || symbol == '}'; }, '-');
  return wide;
}

std::int64_t accountedFor(const Segments& segments) {
  const auto [groundless, illFormed, unplayable, repeated, tooSmall, inNoClass, surplus] = segments.leftOut;
  return std::ssize(levelsOf(segments.corpus, true)) + groundless + illFormed + unplayable + repeated +
         tooSmall + inNoClass + surplus;
}

}  // namespace

TEST_CASE("long levels are cut into playable, well-formed segments, and every one is accounted for") {
  for (const Game* game : {&mario(), &cave()}) {
    const Level wide = sideBySide(std::span(smallCorpus(*game)[1].levels).first(12), game == &cave() ? 1 : 0);
    const Segments segments =
        chooseSegments(*game, definitionOf(*game).recipe.classes, Files{{wide}}, 1000, 1);
    CHECK(segments.cut == wide.columns - game->columns + 1);
    CHECK(accountedFor(segments) == segments.cut);
    CHECK(levelsOf(segments.corpus, true).size() > 20);
    for (const auto& [kind, levels] : segments.corpus) {
      for (const Level& level : levels) CHECK(Assessor(*game, anyPairs())({level, kind.features}).usable());
    }
  }
}

TEST_CASE("each file gives its share, and a level of the game's size is taken as it is") {
  const std::vector<Level>& levels = smallCorpus(cave())[0].levels;
  const Files files{{levels.begin(), levels.begin() + 40},
                    {levels.begin() + 40, levels.begin() + 57},
                    {levels.begin() + 57, levels.end()}};
  const Segments segments = chooseSegments(cave(), definitionOf(cave()).recipe.classes, files, 23, 1);
  CHECK(segments.fromFile == std::vector<std::int64_t>{10, 10, 3});
  CHECK(describe(cave(), definitionOf(cave()).recipe.classes, segments.leftOut) ==
        "37 past the limit of a class");
  for (const Level& level : segments.corpus[0].levels) CHECK(std::ranges::count(levels, level) == 1);
}

TEST_CASE("a level that is taller than the game keeps its ground") {
  const Level& level = smallCorpus(mario())[0].levels[0];
  const Level tall{level.rows + 4, level.columns, std::string(4 * level.columns, '-') + level.tiles};
  const Segments segments =
      chooseSegments(mario(), definitionOf(mario()).recipe.classes, Files{{tall}}, 10, 1);
  CHECK(segments.examples == std::vector{level});
  Level deep = Level::filled(16, 32, '-');
  deep.fill({14, 0}, {15, 31}, 'X');
  CHECK(chooseSegments(mario(), definitionOf(mario()).recipe.classes, Files{{deep}}, 10, 1).examples ==
        std::vector{withMarks(mario(), deep.window({2, 0}, 14, 32))});
  CHECK(segments.leftOut.groundless == segments.cut - 1);
}

}  // namespace tw::test
