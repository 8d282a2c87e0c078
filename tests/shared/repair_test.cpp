#include "shared/repair/repair.hpp"

#include "shared/repair/single_change.hpp"
#include "tests/support/games.hpp"

namespace tw::test {
namespace {

/// The number of tiles changed, if the repair is playable and well-formed.
std::optional<int> changesToRepair(const Game& game, const Level& level) {
  const auto mended = repair(game, pairsOf(game), level);
  if (!mended) return std::nullopt;
  REQUIRE(Assessor(game, pairsOf(game))({*mended}).usable());
  return hammingDistance(level, *mended);
}

}  // namespace

TEST_CASE("repair makes the smallest change in plain cases") {
  CHECK(changesToRepair(cave(), levelOf({"XXXXXXX", "X{---}X", "XXXXXXX"})) == 0);
  CHECK(changesToRepair(cave(), levelOf({"XXXXXXX", "X{-X-}X", "XXXXXXX"})) == 1);
  CHECK(changesToRepair(cave(), levelOf({"XXXXXXX", "X{-{--X", "XXXXXXX"})) == 1);
  CHECK(changesToRepair(cave(), levelOf({"XXX-XXX", "X{---}X", "XXXXXXX"})) == 1);
  CHECK(changesToRepair(mario(), levelOf({"-------", "-{---}-", "XX---XX"})) == 1);
  CHECK(changesToRepair(mario(), levelOf({"--------", "--------", "---<----", "-{-[]-}-", "XXXXXXXX"})) == 1);
  CHECK_FALSE(changesToRepair(cave(), levelOf({"XXX", "X{X", "XXX"})));
}

TEST_CASE("a treasure in the way is taken, unless the level was asked to have it") {
  const Level level = levelOf({"XXXXXXX", "X--XXXX", "X{-2-}X", "XXXXXXX"});
  CHECK(changesToRepair(cave(), level) == 1);
  const Level kept = repair(cave(), anyPairs(), level, 1).value_or(level);
  CHECK(Assessor(cave(), anyPairs())({kept, 1}).usable());
}

TEST_CASE("where one tile is enough, repair changes one") {
  for (const Game* game : {&mario(), &cave()}) {
    Assessor assess(*game, pairsOf(*game));
    const auto oneIsEnough = [&](Level level) {
      for (int cell = 0; cell < level.size(); ++cell) {
        const char was = level.tiles[cell];
        for (const Tile& tile : game->tiles) {
          level.tiles[cell] = tile.symbol;
          if (isWellFormed(*game, pairsOf(*game), level) && assess({level}).usable()) return true;
        }
        level.tiles[cell] = was;
      }
      return false;
    };
    Random random(6);
    int enough = 0;
    for (Level level : levelsOf(smallCorpus(*game), false)) {
      char& damaged = level.tiles[random.below(level.size())];
      if (random.below(2) == 0 && damaged != '{' && damaged != '}')
        damaged = game->tiles[random.below(game->tileCount())].symbol;
      if (assess({level}).usable()) continue;
      CAPTURE(toText(level));
      const bool one = oneIsEnough(level);
      CHECK(singleChange(*game, pairsOf(*game), level, false).has_value() == one);
      CHECK((changesToRepair(*game, level) == 1) == one);
      enough += one ? 1 : 0;
    }
    CHECK(enough > 50);
  }
}

TEST_CASE("marks that cannot stay where they are get moved") {
  Level level = Level::filled(14, 32, '-');
  level.fill({13, 0}, {13, 31}, 'X');
  level[{12, 10}] = '{';
  level[{11, 10}] = '}';
  CHECK(changesToRepair(mario(), level) == 2);
}

TEST_CASE("repair mends every unplayable corpus level with few changes") {
  for (const Game* game : {&mario(), &cave()}) {
    for (const Level& level : levelsOf(smallCorpus(*game), false)) {
      CAPTURE(toText(level));
      CHECK(changesToRepair(*game, level).value_or(99) <= 8);
    }
  }
}

TEST_CASE("repair mends nearly every level with tiles changed at random") {
  for (const Game* game : {&mario(), &cave()}) {
    Random random(4);
    Rate mended;
    for (Level level : levelsOf(smallCorpus(*game), true)) {
      for (int i = 0; i < 4; ++i) {
        const int cell = random.below(level.size());
        level.tiles[cell] = game->tiles[random.below(game->tileCount())].symbol;
      }
      mended.add(changesToRepair(*game, level).has_value());
    }
    CHECK(mended.share() >= 0.99);
  }
}

}  // namespace tw::test
