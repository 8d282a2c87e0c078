#include "shared/score/variety.hpp"

#include "shared/corpus/level_search.hpp"
#include "shared/judge/targets.hpp"
#include "tests/support/games.hpp"

namespace tw::test {
namespace {

VariedSet::Member memberOf(const Game& game, const Level& level) {
  return {level, spell(game, level, Judge(game).analyse(level).solution)};
}

TEST_CASE("similarity takes the longest run first, even where shorter ones would match more") {
  CHECK(similarity("abcd", "bcde") == doctest::Approx(0.75));
  CHECK(similarity("tide", "diet") == doctest::Approx(0.25));
  CHECK(similarity("diet", "tide") == doctest::Approx(0.5));
  CHECK(similarity("", "") == 1);
  CHECK(similarity("abc", "") == 0);
}

TEST_CASE("a puzzle is like its own turned images, and unlike one with another solution") {
  const Game& game = gameOf("crates");
  const Level level = levelOf({"@----", "###--", "--$--", "-----", ".----"});
  VariedSet set(game);
  set.add(memberOf(game, level));
  for (const Level& image : {level.mirrored(), level.transposed()})
    CHECK(set.countAlike(memberOf(game, image)) == 1);
  CHECK(set.countAlike(memberOf(game, levelOf({"@$--.", "#####", "-----", "-----", "-----"}))) == 0);
}

TEST_CASE("solution spread sees levels that differ in their tiles but not in their solutions") {
  const Game& game = gameOf("dungeon");
  const LevelSearch search(game, definitionOf(game).recipe.search.value_or(SearchSettings()));
  std::vector<Level> corpus;
  std::vector<Sample> varied;
  std::vector<Sample> collapsed;
  Random random(1);
  for (int i = 0; i < 30; ++i) {
    corpus.push_back(search.find({}, Random(1, i)).level);
    varied.push_back({search.find({}, Random(2, i)).level});
    // The same corridor above other scenery.
    Level level = varied.back().level;
    std::ranges::replace_if(level.tiles, [](char tile) { return tile != 'X' && tile != 'e'; }, '-');
    level.tiles.replace(0, 22, "{---k-----}-----------");
    collapsed.push_back({level});
  }
  const Reference reference(game, corpus, false);
  const auto spreadOf = [&](const std::vector<Sample>& samples) {
    std::vector<const Sample*> all;
    for (const Sample& sample : samples) all.push_back(&sample);
    return reference.spread(all);
  };
  CHECK(spreadOf(varied).ofSolutions.value_or(0) > 0.85);
  CHECK(spreadOf(collapsed).ofTiles.value_or(0) > 0.5);
  CHECK(spreadOf(collapsed).ofSolutions == 0);
}

TEST_CASE("a sample is judged by the targets that travel with it") {
  const Level level = smallCorpus(mario())[0].levels[0];
  const int path = Judge(mario())(level).pathCost;
  const std::vector<Sample> samples{{.level = level, .targets = text("path=", path)},
                                    {.level = level, .asked = 1, .targets = "jumps=90.."}};
  const std::vector<Sample> read = readSamples(toText(samples), mario().alphabet(), "test");
  REQUIRE(read == samples);
  Assessor assess(mario(), pairsOf(mario()));
  CHECK(label(assess(read[0])) == "usable");
  CHECK(label(assess(read[1])) == "off target");
}

}  // namespace
}  // namespace tw::test
