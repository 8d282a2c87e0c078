#include "tests/app/page.hpp"
#include "web/app/typing.hpp"

namespace tw::test {
namespace {

const Level kFlat = levelOf({"------------", "------------", "-{---------}", "oooooooooooo"});

void play(Tab& tab, int frames, Controls controls) {
  for (int frame = 0; frame < frames; ++frame)
    tab.screen<MatchScreen>().match->advance(tab.app.state.match, 0.1F, controls);
}

std::string headlineOf(Tab& tab) { return tab.screen<MatchScreen>().match->headline(tab.app.state.match); }

}  // namespace

TEST_CASE("a filter is named on the screen, and does not follow to a list or back") {
  Tab tab("game=cave&count=2&measure=path&least=5&most=20&sort=density");
  CHECK(tab.screen<GalleryScreen>().narrowing ==
        "With 2 treasures · With path cost from 5 to 20 · By density, lowest first, among the first 1,000 "
        "samples");
  const Level star = levelOf({"X{X}X"});
  toggleStar(tab.app, cave(), star);
  chooseSource(tab.app, tab.entry(), "starred");
  CHECK(tab.gallery(9) == std::vector{star});
  chooseSource(tab.app, tab.entry(), "lstm");
  CHECK(tab.app.state.filter == Filter{});
  CHECK(tab.screen<GalleryScreen>().narrowing.empty());
}

TEST_CASE("a sorted gallery shows what it has while more is sampled") {
  Tab tab("page=lessons");
  tab.app.openLink("#width=200&sort=path");
  while (tab.app.update(), tab.app.gallery.numbers().empty()) REQUIRE(tab.browser.answerOne());
  CHECK(std::get<GalleryScreen>(tab.app.screen).narrowing.ends_with("the first 8 samples so far, of 1,000"));
}

TEST_CASE("typed numbers are read as people write them, or refused") {
  for (const char* typed : {"1000", " 1000 ", "1,000", "1 000", "01000"})
    CHECK(typedNumber("Seed", typed, 0, 9999) == 1000);
  CHECK(typedNumber("Seed", "4,294,967,295", 0, UINT32_MAX) == UINT32_MAX);
  for (const char* typed : {"", "-1", "1.5", "1,5", "abc", "12x", "10000", "99999999999"})
    CHECK_REFUSED(typedNumber("Seed", typed, 0, 9999), "is not a whole number from 0 to 9,999");
}

TEST_CASE("cancelling a comparison stops only the columns that are under way") {
  Tab tab("page=compare&game=cave&samples=700");
  addCompared(tab.app, "vanilla-tuned-any");
  const auto& last = [&]() -> const CompareScreen::Column& {
    return std::get<CompareScreen>(tab.app.screen).columns.back();
  };
  while (tab.app.update(), last().levels.empty()) REQUIRE(tab.browser.answerOne());
  const Table underWay = comparisonTable(std::get<CompareScreen>(tab.app.screen));
  CHECK(underWay.size() == 5);
  CHECK(underWay[4].back() == "not finished");
  cancelComparison(tab.app, std::get<CompareScreen>(tab.app.screen));
  tab.settle();
  Tab reader(tab.address());
  const auto& columns = reader.screen<CompareScreen>().columns;
  for (int i = 0; i < 3; ++i) CHECK(columns[i].scores->distinct.count == 700);
  CHECK(columns[3].scores->distinct.count == 24);
}

TEST_CASE("a column that failed is in the table, and can be removed") {
  Tab tab("page=compare&game=cave&compared=corpus_file.0badf00d");
  CHECK(doctest::String(comparisonTable(tab.screen<CompareScreen>())[2].back().c_str()) ==
        doctest::Contains("needs the level file"));
  removeCompared(tab.app, 1);
  CHECK(tab.screen<CompareScreen>().columns.size() == 1);
}

TEST_CASE("asked for a count, the corpus gives its levels of that count") {
  Tab tab("page=compare&game=cave&compared=corpus&features=3");
  const auto& column = tab.screen<CompareScreen>().columns.front();
  CHECK(column.label == "Training corpus, 3 treasures");
  CHECK(std::ranges::all_of(column.levels,
                            [](const Judged& level) { return level.assessment.verdict.features == 3; }));
}

TEST_CASE("plots cover every level, and count those that they leave out") {
  Tab tab("page=compare&compared=cgan-tuned-any_vanilla-paper-any");
  const CompareScreen& screen = tab.screen<CompareScreen>();
  REQUIRE(screen.range);
  const auto axis = screen.range ? screen.range->y() : ExpressiveRange::Axis{};
  for (const auto& column : screen.columns) {
    for (const Judged& level : column.levels) {
      const double path = level.measures[axis.measure].value_or(axis.least);
      CHECK((path >= axis.least && path < axis.most()));
    }
    const Rate playable = column.scores->rates.playable;
    CHECK(column.leftOut.starts_with("Left out: " +
                                     counted(playable.count - playable.hits, "unplayable level")));
  }
}

TEST_CASE("the square of a released link is still chosen") {
  Tab tab("page=compare&game=cave&compared=corpus&samples=3000");
  const auto levels = tab.screen<CompareScreen>().columns.front().levels;
  const auto bin =
      ExpressiveRange::ofFirstRelease(cave(), levels, cave().findMeasure("density").value_or(0), 1)
          .binOf(levels[0]);
  CHECK(Tab(text("page=compare&game=cave&compared=corpus&bin=", bin.value_or(0)))
            .screen<CompareScreen>()
            .chosenLevels.at(0) == 0);
}

TEST_CASE("a run's time stays through a jump after the goal") {
  Tab tab(linkTo("hills", kFlat));
  startMatch(tab.app, {.playing = true});
  play(tab, 30, {.across = 1});
  const std::string result = headlineOf(tab);
  CHECK(result.starts_with("Finished in"));
  play(tab, 2, {});
  play(tab, 2, {.jump = true});
  CHECK(headlineOf(tab) == result);
}

TEST_CASE("a race ends with its winner, or with the time being up, and the next starts unjoined") {
  Tab tab(linkTo("hills", kFlat));
  startMatch(tab.app, {.playing = true, .racers = {"agent-mix-1"}});
  play(tab, 320, {.across = -1});
  CHECK(headlineOf(tab).starts_with("Winner: Trained on mix, seed 1, in "));
  CHECK(tab.screen<MatchScreen>().match->racers().back().status(kTimeLimit) == "Time is up");

  tab.app.state.match.playing = true;
  showStep(tab.app, "agents", 3);
  CHECK(tab.screen<MatchScreen>().match->running());
  CHECK_FALSE(tab.app.state.match.playing);

  Level walled = kFlat;
  walled.fill({0, 6}, {2, 6}, 'X');
  openLevel(tab.app, tab.entry(), {walled});
  startMatch(tab.app, {.racers = {"run-and-jump", "search"}});
  play(tab, 320, {});
  CHECK(headlineOf(tab) == "Time is up. Nobody finished.");
}

TEST_CASE("large type lasts through every jump within the page") {
  Tab tab("page=results&results=gan&arm=1&presenting=1");
  const ArmScreen arm = tab.screen<ResultsScreen>().arm.value_or(ArmScreen{});
  showSource(tab.app, *arm.entry, arm.run->model);
  CHECK(tab.app.state.presenting);
  tab.open({{"lesson.json", lessonTemplate()}});
  CHECK(tab.app.state.presenting);
  leaveLesson(tab.app);
  CHECK(tab.app.state.presenting);
}

TEST_CASE("a link that names only a lesson's step shows that step") {
  Tab tab("lesson=playable&step=3");
  CHECK(tab.screen<LevelScreen>().entry->game->name == "cave");
}

}  // namespace tw::test
