#include "web/app/asking.hpp"

#include "shared/model/canvas.hpp"
#include "tests/app/page.hpp"

namespace tw::test {
namespace {

TEST_CASE("the front page is the first game's, and a link with no game is Mario's") {
  CHECK(Tab("").app.state.game == "meadow");
  CHECK(Tab("seed=3").app.state.game == "mario");
}

TEST_CASE("targets come from a link or from sliders, for a model and for search") {
  for (const char* source : {"lstm", "search"}) {
    Tab tab(text("game=dungeon&source=", source, "&ask=to-key:12..13"));
    const Game& game = *tab.entry().game;
    const int monsters = game.findMeasure("monsters").value_or(0);
    ask(game, tab.app.state.request, monsters, Asked{4});
    for (const Level& level : tab.gallery(4)) {
      CHECK(measureOf(game, "monsters", level) == 4);
      CHECK(std::abs(measureOf(game, "to-key", level) - 12.5) < 1);
    }
    CHECK(tab.address().find("&ask=monsters:4,to-key:12..13") != std::string::npos);
    CHECK(Tab(tab.address()).gallery(4) == tab.gallery(4));
    ask(game, tab.app.state.request, monsters, std::nullopt);
    CHECK(tab.app.state.request.asks == "to-key=12..13");
  }
}

TEST_CASE("a link's targets that cannot be read or met are explained") {
  CHECK(doctest::String(Tab("game=dungeon&ask=to-kye:12").screen<GalleryScreen>().wait.error.c_str()) ==
        doctest::Contains("did you mean 'to-key'"));
  Tab tab("game=dungeon&source=search&ask=keys:2");
  CHECK(tab.gallery(1).empty());
  CHECK(doctest::String(tab.app.gallery.gaveUp().c_str()) == doctest::Contains("the nearest has keys=1"));
}

TEST_CASE("a varied gallery leaves out levels that are like earlier ones") {
  const auto alikeAmong = [](std::string_view link) {
    const Game& game = gameOf("dungeon");
    VariedSet set(game);
    int alike = 0;
    for (const Level& level : Tab(link).gallery(30)) {
      VariedSet::Member member{level, spell(game, level, Judge(game).analyse(level).solution)};
      alike += set.countAlike(member);
      set.add(std::move(member));
    }
    return alike;
  };
  CHECK(alikeAmong("game=dungeon") > 0);
  CHECK(alikeAmong("game=dungeon&varied=1") == 0);
}

TEST_CASE("each cell of the map holds a level with its values, and some are out of reach") {
  Tab tab("page=map&game=mario");
  const auto& screen = tab.screen<MapScreen>();
  REQUIRE(screen.complete);
  int filled = 0;
  for (int cell = 0; cell < std::ssize(screen.cells); ++cell) {
    if (screen.cells[cell] == nullptr) continue;
    ++filled;
    for (const Limit range : {screen.across.rangeOf(mario(), cell % screen.across.cells),
                              screen.up.rangeOf(mario(), cell / screen.across.cells)}) {
      const double value =
          measureOf(mario(), mario().measures[range.measure].name, screen.cells[cell]->sample.level);
      CHECK((value >= range.least && value <= range.most));
    }
  }
  CHECK(filled >= 10);
  CHECK(filled < std::ssize(screen.cells));
  CHECK(tab.address().find("across=path&up=jumps") != std::string::npos);
}

TEST_CASE("a level is continued, and that can be undone") {
  Tab tab("page=level&game=mario&draw=0");
  const Level before = tab.level();
  tab.app.editor.startContinuing(tab.app, mario());
  const Level after = tab.level();
  CHECK(after.columns == 64);
  CHECK(Judge(mario())(after).playable());
  CHECK(after.window({}, 14, 26) == before.window({}, 14, 26));
  tab.app.editor.undo(tab.app);
  CHECK(tab.level() == before);
}

TEST_CASE("an endless course grows ahead of the player, and a link replays the run to the same score") {
  Tab tab("page=endless&game=meadow&seed=5");
  const std::shared_ptr<Endless> endless = tab.screen<EndlessScreen>().endless;
  REQUIRE(endless->simulation() != nullptr);
  const Simulation first = *endless->simulation();
  // A run as far as the first stretches go, and then straight on to its end.
  Level finite = first.level();
  finite[continued(first.game(), finite.window({}, finite.rows, 60), finite.rows, 61).seam] = '}';
  std::vector<Controls> run = searchForRun(Simulation(first.game(), finite)).run;
  REQUIRE_FALSE(run.empty());
  run.front().across = run.front().any() ? run.front().across : 1;
  run.resize(20000, {.across = 1, .jump = true, .bounce = false});
  MatchSetup& setup = tab.app.state.match;
  while (setup.playing && endless->player().ticks < std::ssize(run)) {
    const Player& player = endless->player();
    Controls controls = run[player.ticks];
    controls.jump &= player.ticks < 600 || player.ticks % 30 < 20;
    endless->advance(setup, 1.001F / kTicksPerSecond, controls);
    if (endless->player().ticks % 10 == 0 || endless->wait()) tab.settle();
  }
  tab.settle();
  REQUIRE_FALSE(setup.playing);
  CHECK(endless->player().tile().column > 40);
  CHECK(endless->simulation()->level().columns > first.level().columns);

  Tab reader(tab.address());
  const std::shared_ptr<Endless> replayed = reader.screen<EndlessScreen>().endless;
  CHECK(replayed->player() == endless->player());
  CHECK(replayed->headline(reader.app.state.match) == endless->headline(setup));
  CHECK_FALSE(Tab("page=endless&game=maze").screen<EndlessScreen>().endless);
}

}  // namespace
}  // namespace tw::test
