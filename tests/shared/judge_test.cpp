#include "shared/judge/judge.hpp"

#include <algorithm>

#include "shared/engine/frontier.hpp"
#include "tests/support/games.hpp"

namespace tw::test {
namespace {

constexpr int kFar = 1000000;

/// The rules written out again from their definition, with no game data: relax until nothing changes.
std::vector<int> plainCosts(const Level& level, bool platformer) {
  const std::vector<std::vector<Position>> falls{{{1, 0}, {1, 1}}};
  const std::vector<std::vector<Position>> fromGround{
      {{0, 1}},
      {{-1, 0}, {-2, 0}, {-3, 0}, {-4, 0}, {-4, 1}},
      {{-1, 0}, {-1, 1}, {-2, 1}, {-2, 2}, {-3, 2}, {-3, 3}, {-4, 3}, {-4, 4}}};
  const std::vector<std::vector<Position>> fromAbove{{{0, 1}}, {{1, 0}}, {{-1, 0}}};
  const auto open = [&](Position at) {
    return level.contains(at) && std::string_view("-{}").find(level[at]) != std::string_view::npos;
  };
  std::vector<int> costs(level.size(), kFar);
  costs[level.tiles.find('{')] = 0;
  const auto follow = [&](Position from, const std::vector<std::vector<Position>>& moves) {
    for (const int side : {1, -1}) {
      for (const auto& move : moves) {
        int cost = costs[level.index(from)];
        for (const Position step : move) {
          const Position at = from + Position{step.row, side * step.column};
          if (!open(at)) break;
          costs[level.index(at)] = std::min(costs[level.index(at)], ++cost);
        }
      }
    }
  };
  for (std::vector<int> before; before != costs;) {
    before = costs;
    for (int i = 0; i < level.size(); ++i) {
      const Position from = level.position(i);
      if (costs[i] == kFar) continue;
      follow(from, platformer ? falls : fromAbove);
      if (platformer && from.row + 1 < level.rows && !open(from + Position{1, 0})) follow(from, fromGround);
    }
  }
  return costs;
}

void checkPath(const Game& game, const Level& level, std::span<const Move> path, int cost) {
  Position at = level.find('{').front();
  for (const Move& move : path) {
    REQUIRE(move.tiles.front() == at);
    REQUIRE(std::ranges::all_of(move.tiles, [&](Position tile) { return game.isOpen(level[tile]); }));
    cost -= static_cast<int>(move.tiles.size()) - 1;
    at = move.tiles.back();
  }
  CHECK(level[at] == '}');
  CHECK(cost == 0);
}

}  // namespace

TEST_CASE("the judge gives the reason for a failure") {
  Judge judge(cave());
  CHECK(judge(levelOf({"--}"})).outcome == Outcome::kNoStart);
  CHECK(judge(levelOf({"{{}"})).outcome == Outcome::kManyStarts);
  CHECK(judge(levelOf({"{--"})).outcome == Outcome::kNoGoal);
  CHECK(judge(levelOf({"{}}"})).outcome == Outcome::kManyGoals);
  const Verdict treasureInTheWay = judge(levelOf({"{-2}"}));
  CHECK(treasureInTheWay.outcome == Outcome::kBlocked);
  CHECK(treasureInTheWay.features == 1);
  CHECK(judge.reachable() == std::vector<Position>{{0, 0}, {0, 1}});
}

TEST_CASE("Mario climbs four tiles but not five, and the bottom edge is not ground") {
  Judge judge(mario());
  CHECK(judge(levelOf({"--}", "-XX", "-XX", "-XX", "{XX", "XXX"})).pathCost == 6);
  CHECK_FALSE(judge(levelOf({"--}", "-XX", "-XX", "-XX", "-XX", "{XX", "XXX"})).playable());
  CHECK_FALSE(judge(levelOf({"---", "{-}"})).playable());
  CHECK(judge(levelOf({"<><><>", "[]X][]"})).features == 2);
  CHECK(judge(levelOf({"{-}", "XXX"})).playable());
  CHECK(pathLine(judge.solution()) ==
        "META {\"type\": \"geom\", \"shape\": \"path\", \"group\": \"path\", \"data\": [[0, 0, 0, 1], [0, 1, "
        "0, 2]]}\n");
}

TEST_CASE("a move that may not stop on the way must be made whole") {
  std::string document = gameText("cave");
  const std::string_view step = R"("steps": [[0, 1]])";
  const Game leaper =
      parseGame(document.replace(document.find(step), step.size(), R"("steps": [[0, 1], [0, 2]])"), "game");
  Judge judge(leaper);
  CHECK(judge(levelOf({"{---}"})).pathCost == 4);
  CHECK(judge.solution().size() == 2);
  CHECK_FALSE(judge(levelOf({"{--}-"})).playable());
  CHECK_FALSE(judge(levelOf({"{X}"})).playable());
}

TEST_CASE("the judge and the frontier agree with a plain search on random levels") {
  for (const Game* game : {&mario(), &cave()}) {
    Random random(3);
    Judge judge(*game);
    int playable = 0;
    for (int i = 0; i < 600; ++i) {
      const Level level = noiseLevel(*game, random);
      CAPTURE(toText(level));
      const std::vector<int> costs = plainCosts(level, game == &mario());
      const int cost = costs[level.tiles.find('}')];
      const Verdict verdict = judge(level);
      REQUIRE(verdict.playable() == (cost != kFar));
      if (verdict.playable()) {
        ++playable;
        REQUIRE(verdict.pathCost == cost);
        checkPath(*game, level, judge.solution(), cost);
      } else {
        REQUIRE(std::ssize(judge.reachable()) == level.size() - std::ranges::count(costs, kFar));
      }
      Frontier frontier;
      for (int column = 0; column < level.columns; ++column) frontier.advance(*game, level, column, '{');
      for (int cell = 0; cell < level.size(); ++cell)
        REQUIRE(frontier.reached(level, level.position(cell)) == (costs[cell] != kFar));
    }
    CHECK(playable > 100);
    CHECK(playable < 550);
  }
}

TEST_CASE("the judge agrees with all of Sturgeon's verdicts" * doctest::skip(!hasReferenceData())) {
  for (const Game* game : {&mario(), &cave()}) {
    Judge judge(*game);
    std::string csv = "index,playable,path_cost,features\n";
    int index = 0;
    for (const Level& level :
         readLevels(referenceText("verdicts/" + game->name + ".lvl"), game->alphabet(), "verdicts")) {
      const Verdict verdict = judge(level);
      csv += text(index++, verdict.playable() ? text(",1,", verdict.pathCost) : ",0,", ',', verdict.features,
                  '\n');
    }
    std::string expected = referenceText("verdicts/" + game->name + ".csv");
    std::erase(expected, '\r');
    CHECK(index == 1500);
    CHECK(csv == expected);
    for (const int features : definitionOf(*game).recipe.classes) {
      const auto levels =
          readLevels(referenceText(text("paper-unplayable/", game->name, '-', features, ".lvl")),
                     game->alphabet(), "paper");
      CHECK(levels.size() >= 2900);
      CHECK(std::ranges::none_of(levels, [&](const Level& level) { return judge(level).playable(); }));
    }
  }
}

}  // namespace tw::test
