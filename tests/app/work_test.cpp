#include <nlohmann/json.hpp>

#include "tests/app/page.hpp"

namespace tw::test {
namespace {

using Kind = Document::Kind;

const std::string kLesson =
    R"({"format": "tilewright-lesson", "version": 1, "title": "Mine", "summary": "", "steps": [{"say": "Hi", "show": "game=cave"}]})";

/// The model of another site: a byte more makes it another file.
OpenedFile ownModel() { return {"mine.onnx", fileText("assets/models/cave/lstm.onnx") + "\x32\x01x"}; }

}  // namespace

TEST_CASE("stars and edits of release 0.1 carry over in their order") {
  Tab tab("game=cave&source=starred&show=all");
  tab.app.work.change({migrateList("tilewright.v1.cave.starred", "X{}X\n;\nX{X\nX}X\n;\n")});
  tab.app.work.change({migrateList("tilewright.v1.my-game.edited", "ab\n;\n")});
  CHECK(tab.gallery(9) == std::vector{levelOf({"X{}X"}), levelOf({"X{X", "X}X"})});
  CHECK(isStarred(tab.app, cave(), levelOf({"X{}X"})));
  CHECK(Tab("page=work", tab.store).screen<WorkScreen>().lists.at(1).heading == "my-game: 1 edited level");
}

TEST_CASE("whatever is removed can be put back where it was") {
  Tab tab("game=cave");
  const std::vector<Level> levels = tab.gallery(3);
  for (const Level& level : levels) toggleStar(tab.app, cave(), level);
  const Store before = tab.store;
  toggleStar(tab.app, cave(), levels[1]);
  CHECK(tab.saved(Kind::kStar) == std::vector{levels[2], levels[0]});
  tab.accept("Undo that");
  CHECK(tab.store == before);

  showPage(tab.app, Page::kWork);
  removeList(tab.app, tab.screen<WorkScreen>().lists.at(0));
  CHECK(tab.store.empty());
  undo(tab.app, false);
  CHECK(tab.store == before);
}

TEST_CASE("opened files outlast a reload, and one file restores them all") {
  Tab tab("page=lessons");
  std::vector<std::string> addresses;
  for (const std::vector<OpenedFile>& files : {ownGame(),
                                               {ownModel()},
                                               {{"r.json", fileText("assets/results/gan.json")}},
                                               {{"l.json", kLesson}},
                                               {{"two.lvl", "X{}X\n;\nX}{X\n"}}}) {
    tab.open(files);
    CHECK(tab.app.visit.notice.tone == Notice::Tone::kDone);
    addresses.push_back(tab.address());
  }
  saveWork(tab.app);
  Tab elsewhere("");
  elsewhere.open({{"backup.json", tab.browser.saved.at("tilewright-work.json")}});
  CHECK(elsewhere.store == tab.store);
  CHECK(elsewhere.screen<WorkScreen>().files.size() == 6);

  CHECK(Tab(addresses[0], tab.store).screen<GalleryScreen>().entry->game->title == "Burrow");
  CHECK(Tab(addresses[1], tab.store).screen<GalleryScreen>().model->label == "mine.onnx");
  CHECK(Tab(addresses[2], tab.store).screen<ResultsScreen>().results);
  CHECK(Tab(addresses[3], tab.store).app.lessonBar.value_or(LessonBar{}).lesson);
  CHECK(Tab(addresses[4], tab.store).gallery(9).size() == 2);
}

TEST_CASE("a folder whose game.json is refused changes nothing") {
  Tab tab("page=level&draw=0");
  const auto art = tab.entry().art;
  for (const char* typo :
       {"{ \"format\": \"tilewright-game\", \"version\": 1, \"nmae\": 1 }", "{ \"format\" "}) {
    tab.open({{"mine/art.json", fileText("assets/games/mario/art.json")},
              {"mine/game.json", typo},
              {"mine/a.lvl", "{}\nXX\n"}});
    CHECK(tab.notice() == doctest::Contains("mine/game.json"));
    CHECK(tab.store.empty());
    CHECK(tab.entry().art == art);
  }
}

TEST_CASE("a folder's sprites, levels and corpus go to its own game, and other files are named as skipped") {
  Tab tab("game=cave&page=lessons");
  std::vector<OpenedFile> files = ownGame();
  files.push_back({"burrow/sprites.png", "\x89PNG", Image::filled(32, 16, rgb(0x123456))});
  files.push_back({"burrow/corpus.lvl.gz", fileText("assets/games/cave/corpus.lvl.gz")});
  files.push_back({"burrow/example.lvl", fileText("assets/games/cave/example.lvl")});
  files.push_back({"burrow/README.txt", "My game."});
  tab.open(files);
  CHECK(tab.notice() == doctest::Contains("Skipped: README.txt"));
  CHECK(tab.app.state.game == "burrow");
  CHECK(tab.entry().corpus.exists());
  CHECK(tab.entry().art->layers.front().variants.front().pixels.front() == rgb(0x123456));
}

TEST_CASE("new rules replace a game of one's own, with undo, but never one of the site") {
  Tab tab("page=lessons");
  tab.open(ownGame());
  const Store before = tab.store;
  Json rules = Json::parse(ownGame().front().content);
  rules["rows"] = 20;
  tab.open({{"game.json", rules.dump()}});
  CHECK(tab.entry().game->rows == 20);
  tab.accept("Undo that");
  CHECK(tab.store == before);
  CHECK(tab.entry().game->rows == 14);

  rules["name"] = "cave";
  tab.open({{"game.json", rules.dump()}});
  CHECK(tab.notice() == doctest::Contains("other tiles or rules"));
  CHECK(tab.store == before);
}

TEST_CASE("each opening has a notice of its own, which names the game and covers every file") {
  Tab tab("page=lessons");
  const OpenedFile first{"a.txt", "--?-----\n-----E--\nXXXXXXXX\n"};
  tab.open({first});
  CHECK(tab.app.visit.notice.tone == Notice::Tone::kError);
  tab.open(
      {{"legend.json", R"({"tiles": {"?": ["solid", "question block"], "E": ["enemy"], "<": ["solid"]}})"}});
  CHECK(tab.app.visit.notice.tone == Notice::Tone::kDone);
  tab.open({first, {"b.txt", "----?---\n--------\nXXXXXXXX\n"}});
  CHECK(tab.app.visit.notice.tone == Notice::Tone::kDone);
  CHECK(tab.notice() == doctest::Contains("read as Mario, whose own have 14 rows, not 3"));
  tab.accept("Place them");
  CHECK(tab.screen<LevelScreen>().report->title == "Playable");
  CHECK(tab.entry().levelFiles.size() == 4);
}

TEST_CASE("a browser that stores nothing says so, and the work can still be saved") {
  Tab tab("game=cave");
  tab.browser.allowsStoring = false;
  toggleStar(tab.app, cave(), tab.gallery(1).front());
  tab.settle();
  CHECK(tab.notice() == doctest::Contains("did not store your work (it has no room)"));
  tab.accept("Save my work to a file");
  CHECK(parseWorkFile(tab.browser.saved.at("tilewright-work.json"), "saved").documents.size() == 1);
}

TEST_CASE("My work refuses to outgrow its limit, and loses nothing") {
  Tab tab("page=lessons");
  tab.open({{"l.json", kLesson}});
  const Store before = tab.store;
  CHECK_REFUSED(tab.app.work.change({{{.kind = Kind::kLevels, .content = std::string(kMaxWorkBytes, 'x')}}}),
                "limit of 96 MB");
  CHECK(tab.store == before);
  CHECK(tab.app.work.all().size() == 1);
}

}  // namespace tw::test
