#include "shared/base/bytes.hpp"
#include "shared/link/packing.hpp"
#include "shared/study/lesson.hpp"
#include "shared/study/result_tables.hpp"
#include "shared/study/score_rows.hpp"
#include "tests/support/games.hpp"

namespace tw::test {

TEST_CASE("links round-trip on every page") {
  Random random(5);
  for (int i = 0; i < 200; ++i) {
    AppState state{
        .page = static_cast<Page>(i % 6), .game = i % 2 == 0 ? "mario" : "my-game", .paths = i % 3 == 0};
    const Request request{.seed = static_cast<std::uint32_t>(random.next()),
                          .features = random.below(4),
                          .temperature = static_cast<float>(random.below(300)) / 100};
    const Level level = noiseLevel(mario(), random);
    if (state.page <= Page::kCompare) state.request = request;
    if (state.page == Page::kGallery) state.filter = {.count = 0, .sort = "leniency", .descending = true};
    if (state.page == Page::kLevel)
      state.editing = {.level = level, .before = level, .keep = level, .latent = {{-1.5F, 0.07F}, 3, 0.25F}};
    if (state.page == Page::kLevel)
      state.match = {.racers = {"search"}, .runs = "aab\nccd", .pausedAt = 7, .moves = "uldrzx"};
    if (state.page == Page::kCompare) state.compared = {"lstm.0123abcd", "corpus"};
    if (i % 4 == 0)
      state.attached = {
          namedByContent(Document::Kind::kLevels, "cave", "a,\n\xff", "& <b>=#" + toText(level))};
    const std::string link = toLink(state);
    CAPTURE(link);
    REQUIRE(parseLink(link) == state);
    REQUIRE(link.find_first_of(" \"<>%\n") == std::string::npos);
  }
}

TEST_CASE("a link that is cut off or altered anywhere is refused") {
  const std::string link = toLink({.page = Page::kLevel,
                                   .request = {.seed = 123},
                                   .editing = {.level = smallCorpus(mario())[0].levels[0]}});
  CHECK(link.size() < 300);
  for (std::size_t at = 2; at < link.size(); ++at) {
    CHECK_REFUSED(parseLink(link.substr(0, at)), "cut off or damaged");
    std::string altered = link;
    altered[at] ^= 1;
    CHECK_REFUSED(parseLink(altered), "This link");
  }
}

TEST_CASE("a link that is typed by hand, or copied with a space, opens") {
  const AppState wanted{.game = "cave", .request = {.seed = 1, .features = 3}};
  for (const std::string& link : {std::string("#game=cave&features=3"), std::string("#game=Cave&features=3&"),
                                  toLink(wanted) + " ", toLink(wanted) + "%20%20", toLink(wanted) + "\r\n"}) {
    CAPTURE(link);
    CHECK(parseLink(link) == wanted);
  }
  CHECK_REFUSED(parseLink("#gaem=cave"), "did you mean 'game'?");
}

TEST_CASE("what links of release 0.1 carried becomes a document") {
  const AppState levels = parseSettings("game=cave&source=linked&linked=" + pack("X{}X\n;\n"));
  CHECK(levels.attached ==
        std::vector{namedByContent(Document::Kind::kLevels, "cave", "Levels in this link", "X{}X\n;\n")});
  CHECK(levels.source == levels.attached.at(0).name);
  const AppState both =
      parseSettings("page=results&ownResults=" + pack("r") + "&ownLesson=" + pack("l") + "&step=2");
  CHECK(both.results == both.attached.at(0).name);
  CHECK(both.lesson == both.attached.at(1).name);
  CHECK(parseLink(toLink(both)) == both);
}

TEST_CASE("a list of documents that is cut off anywhere is refused") {
  const std::string bytes =
      joinDocuments(std::array{namedByContent(Document::Kind::kLesson, "", "title", "content")});
  for (std::size_t end = 1; end < bytes.size(); ++end)
    CHECK_REFUSED(splitDocuments(bytes.substr(0, end)), "damaged");
  CHECK_REFUSED(splitDocuments("hologram,,,0,0,0\n"), "'hologram', which is unknown to this version");
}

TEST_CASE("newer and oversized links are refused by name") {
  CHECK_REFUSED(parseLink("#v2-whatever"), "format version 2, from a newer Tilewright");
  CHECK_REFUSED(parseLink("#v1-" + contentHash("sede=1") + "&sede=1"),
                "'sede' is unknown to this version of Tilewright; did you mean 'seed'?");
  CHECK_REFUSED(parseSettings("top=-1"), "'top': is not a whole number");
  CHECK_REFUSED(parseSettings("ownResults=" + pack(std::string(kMaxUnpackedBytes + 1, ' '))),
                "more than the limit");
}

TEST_CASE("results keep their numbers in a link") {
  const Results results = parseResults(fileText("assets/results/negatives.json"), "negatives");
  const Document tables = namedByContent(Document::Kind::kResults, "", "", resultsTextForLink(results));
  const std::string link = toLink({.page = Page::kResults, .results = tables.name, .attached = {tables}});
  CHECK(link.size() < kMaxSharedLinkLength - 100);
  CHECK(runsTable(parseResults(parseLink(link).attached.at(0).content, "link")) == runsTable(results));
}

TEST_CASE("a lesson's steps are links or settings") {
  const auto lesson = [](std::string_view shown) {
    return parseLesson(
        text(
            R"({"format": "tilewright-lesson", "version": 1, "title": "T", "summary": "S", "steps": [{"say": "Hi", "show": ")",
            shown, "\"}]}"),
        "l.json");
  };
  CHECK(lesson("game=cave").steps[0].state.game == "cave");
  CHECK(lesson("https://example.org/" + toLink({.game = "cave"})).steps[0].state.game == "cave");
  CHECK(lesson(" " + toLink({.game = "cave"}) + " ").steps[0].state.game == "cave");
  CHECK(lesson(R"(", "point": "levels)").steps[0].subjects == std::vector<std::string>{"levels"});
  CHECK_REFUSED(lesson("page=galery"), "l.json: steps[0].show: the setting 'page': must be one of");
}

TEST_CASE("a list with an empty item is refused, since it could not be written again") {
  CHECK_REFUSED(parseSettings("page=compare&compared=_lstm__"), "'compared': has an empty item");
}

}  // namespace tw::test
