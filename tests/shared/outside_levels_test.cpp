// Other people's levels, against other people's verdicts.
#include <nlohmann/json.hpp>
#include <sstream>

#include "shared/import/level_file.hpp"
#include "tests/support/games.hpp"

namespace tw::test {
namespace {

std::vector<Level> levelsIn(const Game& game, std::string_view path) {
  return levelsOf(readLevelFile(referenceText(path), game.alphabet(), path));
}

/// The rows under the heading, each as its two cells.
std::vector<std::pair<std::string, int>> verdictsIn(std::string_view path) {
  std::vector<std::pair<std::string, int>> rows;
  std::istringstream file(referenceText(path));
  file.ignore(100, '\n');
  for (std::string first, second; std::getline(file, first, ',') && std::getline(file, second);)
    rows.emplace_back(first, std::stoi(second));
  return rows;
}

/// Our verdicts on the benchmark's levels must be its own, where a quality of 1 means feasible.
void checkBenchmark(std::string_view problem, std::string_view symbols,
                    const std::function<bool(const Level&)>& feasible) {
  const Json cases = Json::parse(referenceText(text("benchmark/", problem, ".json")));
  REQUIRE(cases.size() > 100);
  for (const Json& each : cases) {
    Level level{static_cast<int>(each["level"].size())};
    for (const std::string row : each["level"]) {
      level.columns = static_cast<int>(row.size());
      for (const char digit : row) level.tiles += symbols[digit - '0'];
    }
    CAPTURE(toText(level));
    CHECK(feasible(level) == (each["quality"] >= 1));
  }
}

}  // namespace

TEST_CASE("Crates gives the fewest moves of every Boxoban level" * doctest::skip(!hasReferenceData())) {
  const std::vector<Level> levels = levelsIn(gameOf("crates"), "boxoban/unfiltered-test.txt");
  const auto fewest = verdictsIn("boxoban/unfiltered-test.csv");
  REQUIRE((levels.size() == 1000 && fewest.size() == 1000));
  Judge judge(gameOf("crates"));
  for (std::size_t i = 0; i < levels.size(); ++i) REQUIRE(judge(levels[i]).pathCost == fewest[i].second);
}

TEST_CASE("Ladders agrees on which Lode Runner levels can be won" * doctest::skip(!hasReferenceData())) {
  const auto verdicts = verdictsIn("vglc/lode-runner.csv");
  REQUIRE(verdicts.size() == 100);
  Judge judge(gameOf("ladders"));
  for (const auto& row : verdicts) {
    CAPTURE(row.first);
    CHECK(judge(levelsIn(gameOf("ladders"), "vglc/lode-runner/" + row.first).at(0)).outcome ==
          (row.second == 1 ? Outcome::kPlayable : Outcome::kBlocked));
  }
}

TEST_CASE("Kid Icarus, as data alone, climbs its levels" * doctest::skip(!hasReferenceData())) {
  const Game& game = gameOf("kid-icarus");
  for (const int number : {1, 2, 3}) {
    CAPTURE(number);
    Level level = levelsIn(game, text("vglc/kidicarus_", number, ".txt")).at(0);
    // From the foot of the lowest door to the foot of the highest.
    const std::vector<Position> doors = level.find('D');
    level[doors.back()] = '{';
    level[doors[1]] = '}';
    CHECK(Judge(game)(level).pathCost > level.rows - 15);
    std::ranges::replace(level.tiles, 'T', '#');
    Game unjoined = game;
    unjoined.wraps = false;
    CHECK(Judge(unjoined)(level).outcome == Outcome::kBlocked);
  }
}

TEST_CASE("the measures tell which of the PCG Benchmark's levels are feasible" *
          doctest::skip(!hasReferenceData())) {
  checkBenchmark("binary-v0", "X-", [&game = gameOf("maze")](const Level& level) {
    return measureOf(game, "regions", level) == 1 && measureOf(game, "longest-path", level) >= 28;
  });
  checkBenchmark("zelda-v0", "X-{k}e", [&game = gameOf("dungeon")](const Level& level) {
    return measureOf(game, "regions", level) == 1 && std::abs(measureOf(game, "monsters", level) - 3) <= 1 &&
           measureOf(game, "to-key", level) + measureOf(game, "to-door", level) >= 18;
  });
  checkBenchmark("sokoban-v0", "#-@$.",
                 [](const Level& level) { return measureOf(gameOf("crates"), "path", level) >= 10; });
}

}  // namespace tw::test
