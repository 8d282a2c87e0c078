#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "shared/score/expressive_range.hpp"
#include "tests/support/games.hpp"

namespace tw::test {

using doctest::Approx;

TEST_CASE("Wilson intervals match worked values") {
  CHECK(Rate{81, 263}.interval().low == Approx(0.2553).epsilon(1e-4));
  CHECK(Rate{81, 263}.interval().high == Approx(0.3662).epsilon(1e-4));
  CHECK(Rate{0, 20}.interval().high == Approx(0.1611).epsilon(1e-4));
  CHECK(describe(Rate{2979, 3000}) == "99.3% (2,979 of 3,000; 98.9–99.5%)");
}

TEST_CASE("well-formed means known pairs, whole pipes and a closed wall") {
  const auto sound = [](const Game& game, const Level& level) {
    return isWellFormed(game, pairsOf(game), level);
  };
  CHECK(sound(mario(), levelOf({"----", "-<>-", "-[]-", "XXXX"})));
  CHECK_FALSE(sound(mario(), levelOf({"----", "-<>-", "-[--", "XXXX"})));
  CHECK_FALSE(sound(mario(), levelOf({"--", "-<", "-[", "XX"})));
  CHECK(sound(cave(), levelOf({"XXX", "X-X", "XXX"})));
  CHECK(flaws(cave(), pairsOf(cave()), levelOf({"XXX", "X--", "XXX"})) == std::vector<Position>{{1, 2}});
}

TEST_CASE("scores on a case small enough to work by hand") {
  const Level a = levelOf({"{}-", "XXX"});
  const Level b = levelOf({"{-}", "XXX"});
  const Level blocked = levelOf({"{X}", "XXX"});
  Game game = mario();
  std::tie(game.rows, game.columns) = std::pair(2, 3);
  const Reference reference(game, {a, b}, false);
  const Scores scores = reference.score(std::vector<Sample>{{b, 0}, {b, 1}, {blocked, 0}});
  CHECK(scores.rates.playable == Rate{2, 3});
  CHECK(scores.rates.correct == Rate{2, 3});
  CHECK(scores.rates.usable == Rate{1, 3});
  CHECK(scores.distinct == Rate{2, 3});
  CHECK(scores.copies == Rate{2, 3});
  CHECK(scores.pathRatio.value_or(0) == Approx(2 / 1.5));
  // The corpus has four windows once each. The samples have two of them twice among six, and lack two.
  CHECK(scores.patternKl.value_or(0) ==
        Approx(0.5 * std::log(0.25 / (2.0 / 6)) + 0.5 * std::log(0.25 / (1e-5 / 6))).epsilon(1e-4));
  CHECK(reference.score(std::vector<Sample>{{b}, {a}}).spread.value_or(0) == Approx(1));
  CHECK_REFUSED(Reference(game, {a, blocked}, false), "level 1 of the corpus");
  CHECK(*reference.nearest(blocked) == b);
  CHECK(describe(parseScores(Field::parse(toJson(scores).dump(), "scores"), 2)) == describe(scores));
}

TEST_CASE("a generator that repeats one good level scores 100% with no spread") {
  const std::vector<Level> levels = levelsOf(smallCorpus(cave()), true);
  const Scores scores = Reference(cave(), levels, false).score(std::vector<Sample>(50, {levels[0], 1}));
  CHECK(scores.rates.usable == Rate{50, 50});
  CHECK(scores.spread == 0);
}

TEST_CASE("a broken structure and another style are two findings, each with its pair") {
  const auto finding = [](const Game& game, const Level& level) {
    const Assessment assessment = Assessor(game, pairsOf(game))({level});
    return text(label(assessment), ". ", describeMisfits(game, assessment));
  };
  CHECK(finding(mario(), levelOf({"------", "--<>--", "{-[]-}", "XXXXXX"})) == "usable. ");
  CHECK(finding(mario(), levelOf({"------", "--<>--", "{-[]-}", "XXXXXX", "XXXXXS"}))
            .starts_with("other style. Nothing is broken, but the corpus never has ground (X) above brick "
                         "(S), at row 3, column 5"));
  CHECK(finding(mario(), levelOf({"------", "--<>--", "{-[]-}", "XXSSXX"})).starts_with("other style"));
  CHECK(finding(mario(), levelOf({"------", "--<>--", "{-[--}", "XXXXXX"})) ==
        "broken. A structure is broken: pipe top, right (>) above sky (-), at row 1, column 3 (and 1 other "
        "kind).");
  CHECK(finding(mario(), levelOf({"------", "{-[]-}", "XXXXXX"})).starts_with("broken"));
  CHECK(finding(mario(), levelOf({"----<", "{-}-[", "XXXXX"})).find("(<) at the right edge") !=
        std::string::npos);
  CHECK(finding(cave(), levelOf({"XXXXX", "X{-}-", "XXXXX"})) ==
        "broken. A structure is broken: floor (-) at the right edge, at row 1, column 4.");
}

TEST_CASE("a level has misfits exactly when it is not well-formed") {
  Random random(3);
  for (const Game* game : {&mario(), &cave()}) {
    Assessor assess(*game, pairsOf(*game));
    Rates rates;
    for (Level level : levelsOf(smallCorpus(*game), true)) {
      level.tiles[random.below(level.size())] = game->tiles[random.below(game->tileCount())].symbol;
      const Assessment assessment = assess({level});
      REQUIRE(assessment.misfits.empty() == assessment.wellFormed);
      rates.add(assessment);
    }
    CHECK(
        (0 < rates.wellFormed.hits && rates.wellFormed.hits < rates.intact.hits && rates.intact.share() < 1));
  }
}

TEST_CASE("scores count the reasons, and the headline tells what works from what is in style") {
  const Level good = levelOf({"------", "{----}", "XXXXXX"});
  const Level onBricks = levelOf({"------", "--<>--", "{-[]-}", "XXSSXX"});
  const std::vector<Sample> samples{{good},
                                    {levelOf({"{--", "XXX"})},
                                    {levelOf({"{-{}", "XXXX"})},
                                    {good, 2},
                                    {levelOf({"--{-", "XXXX"})},
                                    {onBricks},
                                    {levelOf({"------", "{-<--}", "XXXXXX"})}};
  const Scores scores = Scorer(mario(), pairsOf(mario()))(samples);
  const Table reasons = describeReasons(scores);
  CHECK(Table(reasons.begin(), reasons.begin() + 4) ==
        Table{{"2 levels", "no goal"},
              {"1 level", "several starts"},
              {"1 level", "wrong count"},
              {"1 level", "broken: pipe top, left (<) followed by sky (-)"}});
  CHECK(scores.reasons.front().first == 1);
  CHECK(reasons.back()[1].starts_with("other style: "));
  CHECK(headline(scores).starts_with("2 of 7 levels are sound"));
  CHECK(scores.rates.usable == Rate{1, 7});
  CHECK(describeReasons(parseScores(Field::parse(toJson(scores).dump(), "scores"), 2)) == reasons);
}

TEST_CASE("without its corpus, a model gets no figure that needs one") {
  const std::vector<Level> levels = levelsOf(smallCorpus(mario()), true);
  const std::vector<Sample> samples{{levels[0]}, {levels[1]}};
  const Scores alone = Scorer(mario(), pairsOf(mario()))(samples);
  CHECK(alone.rates.usable == Rate{2, 2});
  for (const char* key : {"copies", "knownWindows", "spread", "solutionSpread", "patternKl", "pathRatio"})
    CHECK(toJson(alone)[key].is_null());
  Table table{{}, {}};
  appendScores(table, alone);
  table.emplace_back();
  appendScores(table, Reference(mario(), levels, true).score(samples));
  CHECK((table[0].size() == table[1].size() && table[0].size() == table[2].size()));
  CHECK(std::ranges::count(table[1], "") == std::ranges::count(table[2], "") + 12);
}

TEST_CASE("the 3 x 3 rule catches what pairs let through") {
  const Reference corpus(mario(), levelsOf(smallCorpus(mario()), true), true);
  const Level& level = corpus.levels().front();
  Level blockInTheSky = level;
  for (const int column : {10, 11, 12}) blockInTheSky[{1, column}] = 'Q';
  const Scores scores = corpus.score(std::vector<Sample>{{level}, {blockInTheSky}});
  CHECK(scores.rates.wellFormed == Rate{2, 2});
  CHECK(scores.knownWindows == Rate{1, 2});
}

TEST_CASE("noise adds nothing to spread") {
  const Reference corpus(cave(), levelsOf(smallCorpus(cave()), true), false);
  Random random(4);
  std::vector<Sample> samples;
  for (int i = 0; i < 40; ++i) samples.push_back({noiseLevel(cave(), random)});
  CHECK(!corpus.score(samples).spread);
  samples.insert(samples.end(), 2, {corpus.levels().front()});
  CHECK(corpus.score(samples).spread == 0);
}

TEST_CASE("long levels are measured by segments of the game's size") {
  const Reference corpus(mario(), levelsOf(smallCorpus(mario()), true), true);
  // Six corpus levels side by side, with the first one's start and the last one's goal.
  std::vector<Sample> joined;
  for (std::size_t first = 0; first + 6 <= corpus.levels().size(); first += 6) {
    Level level{.rows = mario().rows, .columns = 6 * mario().columns};
    for (int row = 0; row < level.rows; ++row) {
      for (int part = 0; part < 6; ++part) {
        for (const char tile : corpus.levels()[first + part].row(row))
          level.tiles += (tile == '{' && part > 0) || (tile == '}' && part < 5) ? '-' : tile;
      }
    }
    joined.push_back({level});
  }
  const Scores scores = corpus.score(joined);
  REQUIRE(scores.rates.usable.hits >= 10);
  CHECK(scores.pathRatio.value_or(0) == Approx(1).epsilon(0.05));
  CHECK(scores.spread.value_or(0) == Approx(1).epsilon(0.1));
  CHECK(!corpus.score(std::vector<Sample>(2, {levelOf({"{-}", "XXX"})})).pathRatio);
}

TEST_CASE("a search that runs out of budget does not know") {
  const Level walled =
      levelOf({"-----------", "---------o-", "---------X-", "---------X-", "{--------X}", "oooooooooXo"});
  CHECK(Judge(hills())(walled).outcome == Outcome::kBlocked);
  Judge hurried(hills(), 50);
  CHECK(label(hurried(walled).outcome) == "unknown");
  CHECK(hurried.reachable().empty());
}

TEST_CASE("an expressive range counts every level that has both measures") {
  Assessor assess(cave(), pairsOf(cave()));
  std::vector<Judged> levels;
  for (const CorpusPart& part : smallCorpus(cave())) {
    for (const Level& level : part.levels)
      levels.push_back(judged(assess, {level}, {{.measure = 0}, {.measure = 1}}));
  }
  const ExpressiveRange range(cave(), std::array{std::span<const Judged>(levels)}, 0, 1);
  std::array<int, ExpressiveRange::kBins> byColumn{};
  const auto counts = range.count(levels);
  for (std::size_t bin = 0; bin < counts.size(); ++bin) byColumn[bin % byColumn.size()] += counts[bin];
  CHECK(byColumn == std::array<int, ExpressiveRange::kBins>{60, 60, 60});
}

}  // namespace tw::test
