#include "tests/app/page.hpp"

namespace tw::test {
namespace {

std::string afterPressing(Tab& tab, std::string_view letters) {
  for (const char letter : letters) tab.screen<TurnScreen>().play->press(tab.app.state.match, letter);
  return tab.screen<TurnScreen>().play->headline();
}

}  // namespace

TEST_CASE("every game opens from the picker with a playable level in sight, and Show me wins it") {
  Tab tab("games=1");
  for (const GameEntry& entry : tab.app.site.games) {
    CAPTURE(entry.game->name);
    CHECK_FALSE(entry.game->summary.empty());
    tab.app.go({.game = "none", .choosingGame = true});
    tab.screen<GamesScreen>();
    switchGame(tab.app, entry);
    const std::vector<Level> shown = tab.gallery(8);
    Judge judge(*entry.game);
    const auto playable =
        std::ranges::find_if(shown, [&](const Level& level) { return judge(level).playable(); });
    REQUIRE(playable != shown.end());
    openLevel(tab.app, entry, {*playable});
    CHECK(tab.screen<LevelScreen>().report->title == "Playable");
    startMatch(tab.app, {.racers = {text(kSolution)}, .pausedAt = 100000});
    CHECK((entry.game->inTurns
               ? tab.screen<TurnScreen>().play->headline().starts_with("Solved in")
               : tab.screen<MatchScreen>().match->headline(tab.app.state.match).starts_with("Finished in")));
  }
}

TEST_CASE("a game in turns has undo, a restart that Back takes back, and a link to each position") {
  Tab tab(linkTo("crates", levelOf({"@$-.-"})));
  startMatch(tab.app, {.playing = true});
  CHECK(afterPressing(tab, "ulr") == "1 move");
  CHECK(tab.app.state.match.moves == "r");
  CHECK(afterPressing(tab, "rr") == "You won in 2 moves.");
  const std::string won = tab.address();
  CHECK(Tab(won).screen<TurnScreen>().play->headline() == "You won in 2 moves.");
  undo(tab.app, false);
  CHECK(afterPressing(tab, "") == "1 move");
  afterPressing(tab, "r");
  tab.app.state.match.moves.clear();
  CHECK(afterPressing(tab, "") == "0 moves");
  CHECK(tab.browser.history.end()[-2] == won);
}

TEST_CASE("in turns a fall needs no press, pick-ups are counted, and a hazard kills") {
  Tab tab(linkTo("ladders", levelOf({"M..G", "bbBB", ".GB."})));
  startMatch(tab.app, {.playing = true});
  afterPressing(tab, "x");
  CHECK_FALSE(tab.screen<TurnScreen>().play->advance(tab.app.state.match, 1));
  CHECK(afterPressing(tab, "") == "2 moves · 1 of 2 pieces of gold");

  tab.open({{"game.json", gameText("vault")}, {"a.lvl", "{~.$}\n"}});
  tab.settle();
  startMatch(tab.app, {.playing = true});
  CHECK(afterPressing(tab, "rr") == "That was fatal. Undo, or restart.");
  CHECK(tab.app.state.match.moves == "r");
}

TEST_CASE("filters, sorts, plots and the CSV take their measures from the game") {
  Tab tab("game=dungeon&source=examples&measure=to-key&least=15&most=99&sort=to-door");
  const std::vector<Level> levels = tab.gallery(99);
  const auto of = [](const char* name) {
    return [name](const Level& level) { return measureOf(gameOf("dungeon"), name, level); };
  };
  CHECK((levels.size() > 2 && levels.size() < 12));
  CHECK(of("to-key")(std::ranges::min(levels, {}, of("to-key"))) >= 15);
  CHECK(std::ranges::is_sorted(levels, {}, of("to-door")));
  CHECK(Tab("game=maze&sort=pipes").screen<Wait>().error.starts_with("Maze has no measure called 'pipes'"));

  Tab compare("page=compare&game=crates&x=pushes");
  const Table table = comparisonTable(compare.screen<CompareScreen>());
  CHECK(std::ranges::count(table.front(), "pushes") == 1);
  CHECK(table.back().back() == "done");
  switchGame(compare.app, *compare.app.library.findGame("maze"));
  CHECK(compare.screen<CompareScreen>().columns.at(0).levels.front().sample.level.rows == 14);
}

}  // namespace tw::test
