#include "shared/judge/repair.hpp"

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
