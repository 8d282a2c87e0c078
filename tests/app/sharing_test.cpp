#include "tests/app/page.hpp"

namespace tw::test {
namespace {

const Level kCorridor = levelOf({"XXXXXXX", "X{---}X", "XXXXXXX"});

/// Presses Share, which must find nothing lacking.
std::string exactLink(Tab& tab) {
  tab.settle();
  tab.browser.clipboard.clear();
  share(tab.app);
  CHECK(tab.notice() != doctest::Contains("copied"));
  tab.settle();
  REQUIRE(tab.notice() == "Link copied. It opens this view for anyone.");
  CHECK(tab.browser.clipboard.size() < kMaxSharedLinkLength);
  return tab.browser.clipboard;
}

/// Presses Share, which must name what is lacking, and saves the file that it offers.
OpenedFile sharedFile(Tab& tab, const char* lacking) {
  tab.settle();
  share(tab.app);
  tab.settle();
  CHECK(tab.notice() == doctest::Contains(lacking));
  tab.accept("Save the file");
  return {"view.json", tab.browser.saved.at("tilewright-view.json")};
}

std::vector<std::size_t> columnSizes(Tab& tab) {
  std::vector<std::size_t> sizes;
  for (const auto& column : tab.screen<CompareScreen>().columns) sizes.push_back(column.levels.size());
  return sizes;
}

}  // namespace

TEST_CASE("nothing says 'copied' unless the clipboard has it") {
  Tab tab("page=lessons");
  tab.browser.allowsCopying = false;
  share(tab.app);
  tab.settle();
  CHECK(tab.notice() == "");
}

TEST_CASE("a level of one's own game carries its rules and art, and starring it keeps them") {
  Tab tab("page=lessons");
  tab.open(ownGame());
  openLevel(tab.app, tab.entry(), {kCorridor});
  Tab reader(exactLink(tab));
  CHECK(reader.level() == kCorridor);
  CHECK(reader.entry().game->title == "Burrow");
  CHECK(reader.entry().art->layers.size() == tab.entry().art->layers.size());
  CHECK(reader.store.empty());
  CHECK(exactLink(reader) == tab.browser.clipboard);
  toggleStar(reader.app, *reader.entry().game, kCorridor);
  CHECK(Tab("game=burrow&source=starred&show=all", reader.store).gallery(1) == std::vector{kCorridor});
}

TEST_CASE("a link's own rules count, even where its reader has others of that name") {
  Tab tab("page=lessons");
  tab.open(ownGame());
  openLevel(tab.app, tab.entry(), {kCorridor});
  Tab other("page=lessons");
  std::string rules = gameText("mario");
  other.open({{"game.json", rules.replace(rules.find("\"mario\""), 7, "\"burrow\"")}});
  Tab reader(exactLink(tab), other.store);
  CHECK(reader.entry().game->title == "Burrow");
  CHECK(reader.store == other.store);
}

TEST_CASE("a gallery of an opened model is offered as one file, and nothing is copied unasked") {
  Tab tab("page=lessons");
  tab.open({{"mine.onnx", fileText("assets/models/cave/lstm.onnx") + "\x32\x01x"}});
  tab.app.state.request.seed = 7;
  const OpenedFile file = sharedFile(tab, "A link cannot hold the model mine.onnx");
  CHECK(tab.browser.clipboard.empty());
  Tab reader("page=lessons");
  reader.open({file});
  CHECK(reader.address() == tab.address());
  CHECK(reader.gallery(3) == tab.gallery(3));
}

TEST_CASE("stars and level files travel in a gallery and in a comparison, or as a file when they are many") {
  Tab tab("game=cave");
  const std::vector<Level> levels = tab.gallery(200);
  toggleStar(tab.app, cave(), levels[0]);
  toggleStar(tab.app, cave(), levels[1]);
  chooseSource(tab.app, tab.entry(), "starred");
  CHECK(Tab(exactLink(tab)).gallery(9) == std::vector{levels[1], levels[0]});

  tab.open({{"three.lvl", toText(std::span(levels).first(3))}});
  tab.app.go({.page = Page::kCompare, .game = "cave", .compared = {"starred", tab.app.state.source}});
  Tab reader(exactLink(tab));
  CHECK(columnSizes(reader) == std::vector<std::size_t>{2, 3});

  for (const Level& level : std::span(levels).subspan(2)) toggleStar(tab.app, cave(), level);
  reader.open({sharedFile(tab, "your starred levels")});
  CHECK(columnSizes(reader) == std::vector<std::size_t>{200, 3});
  CHECK(reader.saved(Document::Kind::kStar).empty());
}

TEST_CASE("an empty list of stars, and My work, are not passed off as the reader's own") {
  for (const char* settings : {"source=starred&game=cave", "page=work"}) {
    Tab tab(settings);
    CHECK_FALSE(prepareSharing(tab.app).showsSubject);
  }
}

TEST_CASE("one's own results travel as tables, and a cell of them as a file under the same name") {
  Tab tab("page=lessons");
  tab.open({{"mine.json", fileText("assets/results/negatives.json")}});
  Tab reader(exactLink(tab));
  CHECK(toTable(reader.screen<ResultsScreen>().tables->front()) ==
        toTable(tab.screen<ResultsScreen>().tables->front()));

  showCell(tab.app, {.arm = 2});
  reader.open({sharedFile(tab, "the levels behind this figure")});
  CHECK(reader.address() == tab.address());
  CHECK(reader.screen<ResultsScreen>().arm.value_or(ArmScreen{}).levels);
}

TEST_CASE("a lesson of one's own is shared with what its later steps need") {
  Tab tab("page=lessons");
  tab.open({{"mine.onnx", fileText("assets/models/cave/lstm.onnx") + "\x32\x01x"}});
  tab.open({{"lesson.json",
             text(R"({"format": "tilewright-lesson", "version": 1, "title": "Mine", "summary": "", "steps": [
    {"say": "One", "show": "page=lessons"}, {"say": "Two", "show": ")",
                  tab.address(), "\"}]}")}});
  Tab reader("page=lessons");
  reader.open({sharedFile(tab, "the model mine.onnx")});
  showStep(reader.app, reader.app.state.lesson, 1);
  CHECK(reader.screen<GalleryScreen>().model->label == "mine.onnx");
}

TEST_CASE("a lesson's step that names the stars shows each reader their own") {
  Tab tab("game=cave");
  toggleStar(tab.app, cave(), kCorridor);
  tab.open({{"lesson.json",
             R"({"format": "tilewright-lesson", "version": 1, "title": "Mine", "summary": "", "steps": [
    {"say": "One", "show": "page=lessons"}, {"say": "Two", "show": "game=cave&source=starred&show=all"}]})"}});
  Tab reader(exactLink(tab));
  showStep(reader.app, reader.app.state.lesson, 1);
  CHECK(reader.gallery(1).empty());
}

TEST_CASE("borrowed art is the site's, even for a reader who has replaced it") {
  Tab tab("page=lessons");
  tab.open(ownGame());
  openLevel(tab.app, tab.entry(), {kCorridor});
  Tab other("game=cave");
  other.settle();
  other.open({{"art.json", R"({"format": "tilewright-art", "version": 1, "backdrop": ["#000000", "#000000"],
    "palette": {}, "sprites": {}, "layers": []})"}});
  REQUIRE(other.entry().art->top != tab.entry().art->top);
  Tab reader(exactLink(tab), other.store);
  reader.settle();
  CHECK(reader.entry().art->top == tab.entry().art->top);
}

TEST_CASE("a level's link keeps the gallery that it came from") {
  Tab tab("width=200&features=12");
  const Level first = tab.gallery(1).front();
  openLevel(tab.app, tab.entry(), {first, 12}, 0);
  std::string released = toSettings(parseLink(exactLink(tab).substr(tab.browser.siteAddress().size())));
  for (const std::string& link : {tab.browser.clipboard, released.erase(released.find("&width=200"), 10)}) {
    Tab reader(link);
    showPage(reader.app, Page::kGallery);
    CHECK(reader.gallery(1).front() == first);
  }
}

TEST_CASE("a race carries the sender's run") {
  Tab tab(linkTo("cave", kCorridor));
  startMatch(tab.app, {.playing = true});
  const auto play = [&](int frames) {
    for (int frame = 0; frame < frames; ++frame)
      tab.screen<MatchScreen>().match->advance(tab.app.state.match, 0.02F, {.across = 1});
  };
  play(3);
  CHECK(prepareSharing(tab.app).lacks == std::vector<std::string>{"the run that you have not finished"});
  play(100);
  const std::string result = tab.screen<MatchScreen>().match->headline(tab.app.state.match);
  CHECK(result.starts_with("Finished in"));
  Tab reader(exactLink(tab));
  CHECK(reader.screen<MatchScreen>().match->headline(reader.app.state.match) == result);
}

}  // namespace tw::test
