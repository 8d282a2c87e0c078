#include "shared/corpus/hills.hpp"

#include <algorithm>

#include "shared/model/rollout.hpp"
#include "shared/render/render.hpp"
#include "tests/support/games.hpp"

namespace tw::test {
namespace {

constexpr int kRun = 0;
constexpr int kLeft = 4;

Game hardHills() { return parseGame(gameText("hard-hills"), "hard-hills"); }

HillSettings settingsOf(const Game& game) { return definitionOf(game).recipe.hills.value_or(HillSettings()); }

std::vector<Player> holding(int action, const Level& level) {
  return replay(hills(), level, std::vector<int>(40, action));
}

}  // namespace

TEST_CASE(
    "the generator makes flats of 7 within its bounds, with slopes between them and the obstacles asked "
    "for") {
  Random random(1);
  Judge judge(hills());
  const Art art = parseArt(definitionOf(hills()), fileText("assets/games/hills/art.json"), "art.json");
  Range heights{70, 0};
  for (int i = 0; i < 300; ++i) {
    const Level level = makeHills(hills(), settingsOf(hills()), i % 4, random);
    const Verdict verdict = judge(level);
    REQUIRE((verdict.playable() && verdict.features == i % 4));
    const auto heightAt = [&](int column) {
      int row = 0;
      while (hills().isOpen(level[{row, column}])) ++row;
      return level.rows - row;
    };
    for (int column = 7; column < level.columns; column += 7) {
      const int height = heightAt(column);
      const int before = heightAt(column - 1);
      heights = {std::min(heights.first, height), std::max(heights.last, height)};
      REQUIRE(heightAt(column + 6) == height);
      REQUIRE((std::abs(height - before) == 1 || (height == before && (height == 24 || height == 52))));
      if (height > before) REQUIRE(level.shows(levelOf({"-<", "o["}), {level.rows - height, column - 1}));
      if (height < before) REQUIRE(level.shows(levelOf({">-", "]o"}), {level.rows - before, column - 1}));
    }
    const Range rows = framing(art, level);
    REQUIRE((rows.contains(level.find('{').front().row) && rows.contains(level.find('}').front().row)));
  }
  CHECK(heights == Range{24, 52});
  CHECK_REFUSED(makeHills(hills(), settingsOf(hills()), 9, random), "has room for 8");
}

TEST_CASE("a player runs up and down slopes at full speed, without leaving the ground") {
  const Level level = levelOf({"----------", "---<oo>---", "{-<[XX]>-}", "oo[XXXX]oo"});
  const std::vector<Player> states = holding(kRun, level);
  CHECK(states.back().fate == Fate::kWon);
  CHECK(states.back().ticks == holding(kRun, levelOf({"{--------}", "oooooooooo"})).back().ticks);
  CHECK(std::ranges::min(states, {}, &Player::y).y == kUnitsPerTile - kHalfHeight);
  CHECK(std::all_of(states.begin() + 1, states.end(),
                    [&](const Player& player) { return player.coyoteTicks == states[1].coyoteTicks; }));
}

TEST_CASE("an obstacle, a slope's back, a low roof and the level's edges all stop a player") {
  const auto stopsAt = [](int action, const Level& level) { return holding(action, level).back().x; };
  CHECK(stopsAt(kRun, levelOf({"-----", "{-oo}", "ooXXo"})) == 2 * kUnitsPerTile - kHalfWidth);
  CHECK(stopsAt(kRun, levelOf({"-----", "{->-}", "oo]oo"})) == 2 * kUnitsPerTile - kHalfWidth);
  CHECK(stopsAt(kRun, levelOf({"XXXXX", "{-<-}", "oo[oo"})) < 2 * kUnitsPerTile + 100);
  CHECK(stopsAt(kLeft, levelOf({"-{-}", "oooo"})) == kHalfWidth);
  CHECK(stopsAt(kRun, levelOf({"-{--", "oooo"})) == 4 * kUnitsPerTile - kHalfWidth);
  CHECK(holding(kRun, levelOf({"{----}", "oo--oo"})).back().fate == Fate::kFell);
}

TEST_CASE("a level of hills is playable when the simulation reaches the flag") {
  Judge judge(hills());
  CHECK(judge(levelOf({"---", "---", "-o-", "-X-", "{X}", "oXo"})).playable());
  CHECK(judge.solution().back().tiles.back() == Position{4, 2});
  CHECK(judge(levelOf({"---", "-o-", "-X-", "-X-", "{X}", "oXo"})).outcome == Outcome::kBlocked);
  CHECK(std::ranges::max(judge.reachable(), {}, &Position::column).column == 0);
  // Wider than any of the game's moves, but not than a running jump.
  CHECK(judge(levelOf({"----------", "----------", "----------", "----------", "{--------}", "oo------oo"}))
            .playable());
}

TEST_CASE("broken levels are played by the stated rules") {
  CHECK(withOneStart(hills(), levelOf({"---", "---", "-o-", "oXo"})) ==
        levelOf({"---", "-{-", "-o-", "oXo"}));
  CHECK(withOneStart(hills(), levelOf({"--{", "{--", "ooo"})) == levelOf({"---", "{--", "ooo"}));
  const Recording flagless = runAndJump(hills(), levelOf({"{--", "ooo"}));
  CHECK(flagless.finishTicks == 0);
  CHECK(flagless.actions.size() == kTimeLimit / kTicksPerDecision);
}

TEST_CASE("progress and the flag are rewarded; going back, waiting and falling cost") {
  const auto total = [](int action, const Level& level) {
    Episode episode(hills(), level);
    float sum = 0;
    for (int i = 0; i < 6 && !episode.over(); ++i) sum += episode.act(action);
    return sum;
  };
  constexpr int kStay = 2;
  const Level flat = levelOf({"-----{---------}", "oooooooooooooooo"});
  CHECK(total(kRun, flat) > 0);
  CHECK(total(kStay, flat) < 0);
  CHECK(total(kLeft, flat) < total(kStay, flat));
  CHECK(total(kRun, levelOf({"{-}", "ooo"})) > 1);
  CHECK(total(kStay, levelOf({"{-}", "-oo"})) < -0.5F);
}

TEST_CASE("the fastest run wins on replay, and is never slower than holding right and jump") {
  for (const Game& game : {hills(), hardHills()}) {
    Rate byHolding;
    for (const Level& level : makeDistinctHills(game, settingsOf(game), 3, 20, 8)) {
      const Recording fastest = fastestRun(game, level);
      const Player end = replay(game, level, fastest.actions).back();
      REQUIRE((end.fate == Fate::kWon && end.ticks == fastest.finishTicks));
      const int held = runAndJump(game, level).finishTicks;
      REQUIRE((held == 0 || held >= fastest.finishTicks));
      byHolding.add(held > 0);
    }
    CAPTURE(byHolding.hits);
    CHECK((game.name == "hills" ? byHolding.share() == 1 : byHolding.share() < 0.9));
  }
}

TEST_CASE("a recorded run replays to the same state hash natively and in WebAssembly") {
  Random random(9);
  const Level level = makeHills(hills(), settingsOf(hills()), 3, random);
  std::vector<int> actions(200);
  for (int& action : actions) action = random.below(3) == 0 ? random.below(kActions) : random.below(2);
  const std::vector<Player> states = replay(hills(), level, actions);
  CHECK(states.back().x > 30 * kUnitsPerTile);
  CHECK(stateHash(states) == "13a74d92");
}

TEST_CASE("the camera shows the ground, the flag and the player, and follows the player") {
  const Level level = levelOf({"-----", "-{--}", "ooooo", "XXXXX"});
  const Camera camera(hills());
  Player player = Simulation(hills(), level).spawn();
  std::array<std::uint8_t, kCameraPixels> pixels{};
  const auto shade = [&](int x, int y) { return pixels[y * kCameraWidth + x]; };
  camera.shoot(level, player, pixels);
  const std::uint8_t ground = shade(30, 34);
  CHECK(shade(30, 32) == 255);
  CHECK((ground > 0 && shade(30, 63) == ground && shade(0, 0) == ground));
  CHECK((shade(30, 0) == 0 && shade(34, 32) == 0));
  const std::uint8_t flag = shade(41, 32);
  CHECK(flag > ground);
  player.x += kUnitsPerTile;
  camera.shoot(level, player, pixels);
  CHECK(shade(41 - Camera::kTilePixels, 32) == flag);
}

}  // namespace tw::test
