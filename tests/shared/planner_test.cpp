#include <bit>
#include <numeric>

#include "shared/judge/targets.hpp"
#include "shared/model/canvas.hpp"
#include "shared/model/requests.hpp"
#include "shared/planner/sight.hpp"
#include "shared/planner/teacher.hpp"
#include "shared/training/choices.hpp"
#include "tests/support/games.hpp"

namespace tw::test {
namespace {

constexpr std::array kGames{"mario", "cave", "maze", "dungeon", "crates", "ladders", "meadow"};

std::vector<Level> levelsFor(const Game& game) {
  return definitionOf(game).recipe.classes.empty() ? examplesOf(game) : levelsOf(smallCorpus(game), true);
}

Model plannerFor(std::string_view name) {
  const std::vector<Level> levels = levelsFor(gameOf(name));
  Model model = untrainedModel(definitionOf(name),
                               {.family = Family::kPlanner, .pairs = learnPairs(gameOf(name), levels)});
  describeCorpus(model, levels);
  return model;
}

Brief briefOf(const Model& model, int level) {
  const std::span values = CorpusValues(model).of(level);
  return {{values.begin(), values.end()}};
}

int anyOf(Options options, Random& random) {
  for (int skipped = random.below(std::popcount(options)); skipped > 0; --skipped) options &= options - 1;
  return std::countr_zero(options);
}

TEST_CASE("the teacher's choices make its level again, and the hints allow nearly all of them") {
  for (const char* name : kGames) {
    CAPTURE(name);
    const Model model = plannerFor(name);
    const Planner planner = plannerOf(model);
    const std::vector<Level> levels = levelsFor(model.game);
    Rate hinted;
    for (int i = 0; i < std::min(8, static_cast<int>(levels.size())); ++i) {
      Draft again(planner, briefOf(model, i));
      REQUIRE(Teacher(planner).teach(levels[i], briefOf(model, i), [&](const Draft& draft, int option) {
        hinted.add(has(draft.question().hints, option));
        again.choose(option);
      }));
      CHECK(again.finished());
      CHECK(toText(again.level()) == toText(levels[i]));
    }
    CHECK(hinted.share() > 0.99);
  }
}

TEST_CASE("whatever is chosen, a draft ends, and its facts are rows of the embedding") {
  for (const std::string& name : everyGame()) {
    CAPTURE(name);
    const Game& game = gameOf(name);
    if (game.rows > 32) continue;
    const Planner planner(game, anyPairs(), "",
                          {{game.featureIndex, 4}, {game.findMeasure("path").value_or(0), 50}}, true, 40);
    std::vector<Fact> facts(planner.facts);
    for (int seed = 0; seed < 6; ++seed) {
      Random random(seed);
      Draft draft(planner, {.values = {2, 30}, .routed = seed != 0});
      int highest = 0;
      for (int choices = 0; !draft.finished(); ++choices) {
        const Question question = draft.question();
        if (choices > 3 * game.rows * game.columns + 500 || question.options > planner.options)
          FAIL("it does not end, or has too many options");
        observe(draft, facts);
        highest = std::max<int>(highest, std::ranges::max(facts));
        draft.choose(seed % 2 == 0 || question.hints == 0 ? random.below(question.options)
                                                          : anyOf(question.hints, random));
      }
      CHECK(highest < planner.rows());
    }
  }
}

TEST_CASE("tiles that keep to the hints keep a route the shortest") {
  for (const char* name : {"cave", "dungeon", "crates"}) {
    CAPTURE(name);
    const Model model = plannerFor(name);
    const Planner planner = plannerOf(model);
    const std::vector<Level> levels = levelsFor(model.game);
    Judge judge(model.game);
    Random random(3);
    for (int i = 0; i < 8; ++i) {
      Draft draft(planner, briefOf(model, i));
      Teacher(planner).teach(levels[i], briefOf(model, i), [&](const Draft& taught, int option) {
        if (taught.question().choice != Choice::kTile) draft.choose(option);
      });
      while (!draft.finished()) draft.choose(anyOf(draft.question().hints, random));
      CHECK(judge(draft.level()).pathCost == judge(levels[i]).pathCost);
    }
  }
}

TEST_CASE("what a request leaves out varies, and goes with what it asks") {
  const Model model = plannerFor("mario");
  CorpusValues values(model);
  Random random(1);
  const auto meanJumps = [&](std::string_view asks, float path) {
    std::vector<float> jumps;
    for (int i = 0; i < 60; ++i) {
      const std::vector<float> drawn = values.draw(readTargets(model.game, asks, "test"), random);
      CHECK(drawn[1] == path);
      jumps.push_back(drawn[2]);
    }
    CHECK(std::ranges::min(jumps) < std::ranges::max(jumps));
    return std::accumulate(jumps.begin(), jumps.end(), 0.0) / 60;
  };
  CHECK(meanJumps("path=30", 30) + 1 < meanJumps("path=48", 48));
  CHECK(values.draw(readTargets(model.game, "path=900", "test"), random)[1] == extentsOf(model.card)[1].most);
}

TEST_CASE("requests take turns, and a curve passes through its values") {
  const Model model = plannerFor("meadow");
  const Requests requests(model, {.asks = "coins=4..6;;jumps=5", .curve = "difficulty=0,0.8,0.2"});
  CHECK(toText(model.game, requests.targetsOf(3)) == "coins=4..6");
  CHECK(requests.targetsOf(4).empty());
  CHECK(toText(model.game, requests.targetsOf(5)) == "jumps=3..7");
  const Curve curve = requests.curve().value_or(Curve{0, {0}});
  CHECK(curve.at(0.25) == doctest::Approx(0.4));
  CHECK(curve.at(1) == doctest::Approx(0.2));
  CHECK_REFUSED(Requests(model, {.curve = "spikes=1,2"}), "is not told spikes");
  CHECK_REFUSED(Requests(model, {.curve = "difficulty=0.1,hard"}), "not 'hard'");
}

TEST_CASE("a level is continued from the furthest place that the player can get to") {
  const Level level = smallCorpus(mario())[0].levels[0];
  const auto [partial, seam] = continued(mario(), level, level.rows, 80);
  CHECK(seam.column >= level.find('}').front().column);
  CHECK(partial.find('}').empty());
  CHECK(std::ssize(partial.find('*')) == (79 - seam.column) * level.rows);
  const Canvas::Stretch stretch = Canvas(mario(), partial).next();
  CHECK(stretch.brief.routed);
  CHECK(stretch.kept.find('{') == std::vector{Position{seam.row, 2}});

  CHECK_REFUSED(continued(mario(), level, level.rows, level.columns), "cannot be continued to 14 x 32");
  Level startless = level;
  std::ranges::replace(startless.tiles, '{', '-');
  CHECK_REFUSED(continued(mario(), startless, level.rows, 80), "it has no start");
}

}  // namespace
}  // namespace tw::test
