#include <cmath>
#include <nlohmann/json.hpp>

#include "shared/judge/expressive_range.hpp"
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
  const Reference reference(game, {a, b});
  const Scores scores = reference.score(std::vector<Sample>{{b, 0}, {b, 1}, {blocked, 0}});
  CHECK(scores.rates.playable == Rate{2, 3});
  CHECK(scores.rates.correct == Rate{2, 3});
  CHECK(scores.rates.usable == Rate{1, 3});
  CHECK(scores.distinct == Rate{2, 3});
  CHECK(scores.copies == Rate{2, 3});
  CHECK(scores.pathRatio.value_or(0) == Approx(2 / 1.5));
  // The corpus has four windows once each. The samples have two of them twice among six, and lack two.
  CHECK(scores.patternKl ==
        Approx(0.5 * std::log(0.25 / (2.0 / 6)) + 0.5 * std::log(0.25 / (1e-5 / 6))).epsilon(1e-4));
  CHECK(reference.score(std::vector<Sample>{{b}, {blocked}}).spread.value_or(0) == Approx(1.0 / 2));
  CHECK_REFUSED(Reference(game, {a, blocked}), "level 1 of the corpus");
  CHECK(*reference.nearest(blocked) == b);
  CHECK(describe(parseScores(Field::parse(toJson(scores).dump(), "scores"))) == describe(scores));
}

TEST_CASE("a generator that repeats one good level scores 100% with no spread") {
  const std::vector<Level> levels = levelsOf(smallCorpus(cave()), true);
  const Scores scores = Reference(cave(), levels).score(std::vector<Sample>(50, {levels[0], 1}));
  CHECK(scores.rates.usable == Rate{50, 50});
  CHECK(scores.spread == 0);
}

TEST_CASE("density, linearity and leniency") {
  const Shape stairs = measureShape(mario(), levelOf({"---X", "--XX", "-XXX"}));
  CHECK(stairs.density == Approx(0.5));
  CHECK(stairs.linearity == Approx(1));
  CHECK(stairs.leniency == Approx(0.75));
  CHECK(measureShape(mario(), levelOf({"X--X", "X--X"})).linearity == Approx(0.5));
}

TEST_CASE("an expressive range counts every level that has both measures") {
  Assessor assess(cave(), pairsOf(cave()));
  std::vector<Judged> levels;
  for (const CorpusPart& part : smallCorpus(cave())) {
    for (const Level& level : part.levels)
      levels.push_back({{level}, assess({level}), measureShape(cave(), level)});
  }
  const ExpressiveRange range(levels, Measure::kFeatures, Measure::kPathCost);
  std::array<int, ExpressiveRange::kBins> byColumn{};
  const auto counts = range.count(levels);
  for (std::size_t bin = 0; bin < counts.size(); ++bin) byColumn[bin % byColumn.size()] += counts[bin];
  CHECK(byColumn == std::array<int, ExpressiveRange::kBins>{0, 60, 60, 60});
}

}  // namespace tw::test
