#include "tests/app/page.hpp"

namespace tw::test {
namespace {

using Kind = Document::Kind;

constexpr Brush kMarkColumns{'*', true};
const Level kCorridor = levelOf({"XXXXXXX", "X{---}X", "XXXXXXX"});

void redraw(Tab& tab) {
  tab.app.editor.startRedraw(tab.app);
  tab.settle();
}

bool agreeOutside(const Level& a, const Level& b, Range columns) {
  return std::ranges::all_of(differences(a, b), [&](Position at) { return columns.contains(at.column); });
}

}  // namespace

TEST_CASE("a run of strokes is one edit in My work, and undoing them all leaves none") {
  Tab tab(linkTo("cave", kCorridor));
  tab.paint({'X'}, {1, 2}, {1, 2});
  tab.paint({'2'}, {1, 3}, {1, 4});
  const Level painted = tab.level();
  CHECK(painted.row(1) == "X{X22}X");
  CHECK(tab.saved(Kind::kEdit) == std::vector{painted});
  undo(tab.app, false);
  undo(tab.app, false);
  CHECK(tab.level() == kCorridor);
  CHECK(tab.store.empty());
  undo(tab.app, true);
  undo(tab.app, true);
  CHECK(Tab("game=cave&source=edited&show=all", tab.store).gallery(9) == std::vector{painted});
}

TEST_CASE("nothing replaces an edit that was opened from My work, nor a machine one that was painted") {
  Tab first("page=level&draw=1");
  first.paint({'S'}, {3, 1}, {3, 1});
  const Level painted = first.level();
  for (const bool reopened : {false, true}) {
    Tab again(linkTo("mario", painted), first.store);
    Tab& tab = reopened ? again : first;
    tab.paint(kMarkColumns, {0, 0}, {0, 15});
    redraw(tab);
    redraw(tab);
    CHECK(tab.saved(Kind::kEdit).front() == tab.level());
    CHECK(std::ranges::count(tab.saved(Kind::kEdit), painted) == 1);
  }
}

TEST_CASE("a redraw that gave up says so, and does not fire later") {
  Tab tab("page=level&draw=0");
  tab.paint(kMarkColumns, {0, 0}, {0, 15});
  const Level before = tab.level();
  tab.paint({'X'}, {0, 22}, {13, 22});
  redraw(tab);
  CHECK(tab.app.visit.notice.tone == Notice::Tone::kError);
  CHECK_FALSE(tab.app.visit.redraw);
  undo(tab.app, false);
  CHECK(tab.level() == before);
  CHECK(tab.app.editor.canRedo());
}

TEST_CASE("an edit cancels a redraw that is still on its way") {
  Tab tab("page=level&draw=0");
  tab.paint(kMarkColumns, {0, 8}, {0, 20});
  Level expected = tab.level();
  tab.app.editor.startRedraw(tab.app);
  tab.app.update();
  tab.paint({'S'}, {1, 1}, {1, 1});
  expected[{1, 1}] = 'S';
  CHECK(tab.level() == expected);
}

TEST_CASE("every press of Redraw changes the marked part and nothing else, on any card and at any width") {
  for (const auto& [settings, marked] :
       {std::pair{"page=level", Range{8, 23}}, {"page=level&width=200", {40, 70}}}) {
    for (int draw = 0; draw < 8; ++draw) {
      Tab tab(text(settings, "&draw=", draw));
      tab.paint(kMarkColumns, {0, marked.first}, {0, marked.last});
      for (int press = 0; press < 3; ++press) {
        const Level before = tab.level();
        redraw(tab);
        CAPTURE(tab.notice());
        CHECK(tab.level() != before);
        CHECK(agreeOutside(tab.level(), before, marked));
        CHECK(tab.screen<LevelScreen>().report->assessment.usable());
      }
    }
  }
}

TEST_CASE("a redraw that can only repeat the level says that") {
  Tab tab("page=level&draw=0");
  tab.paint({'*'}, {0, 0}, {0, 0});
  redraw(tab);
  CHECK(tab.notice() == doctest::Contains("just as they are"));
}

TEST_CASE("a brush is put down on leaving the level, and undo is kept") {
  Tab tab("game=cave&page=level&draw=0");
  tab.paint({'2'}, {5, 5}, {5, 6});
  CHECK(tab.screen<LevelScreen>().activity == "Painting treasure");
  showPage(tab.app, Page::kGallery);
  const Level other = tab.gallery(2).back();
  showPage(tab.app, Page::kLevel);
  CHECK(tab.screen<LevelScreen>().activity.empty());
  CHECK(tab.app.editor.canUndo());
  tab.app.visit.brush = {'X'};
  openLevel(tab.app, tab.entry(), {other}, 1);
  tab.settle();
  tab.app.editor.paint(tab.app, cave(), {5, 5}, {9, 9});
  CHECK(tab.level() == other);
  CHECK_FALSE(tab.app.editor.canUndo());
}

TEST_CASE("the latent sliders show the point that the level grew from") {
  const auto latentOfDraw = [](int draw) {
    return Tab(text("page=level&game=cave&source=rumi-tuned-any&draw=", draw)).screen<LevelScreen>().latent;
  };
  Tab tab("page=level&game=cave&source=rumi-tuned-any&draw=0");
  walkLatent(tab.app, 1, 0.5F);
  CHECK(tab.screen<LevelScreen>().latent[0] ==
        doctest::Approx((latentOfDraw(0)[0] + latentOfDraw(1)[0]) / 2));
  walkLatent(tab.app, 1, 1);
  CHECK(tab.level() == Tab("page=level&game=cave&source=rumi-tuned-any&draw=1").level());

  moveLatent(tab.app, tab.screen<LevelScreen>().latent, 2, 3);
  const Level moved = tab.level();
  showPage(tab.app, Page::kGallery);
  tab.settle();
  showPage(tab.app, Page::kLevel);
  CHECK(tab.screen<LevelScreen>().latent[2] == 3);
  CHECK(tab.level() == moved);
  CHECK(Tab(tab.address()).screen<LevelScreen>().latent == tab.screen<LevelScreen>().latent);
}

}  // namespace tw::test
