#include "shared/base/bytes.hpp"
#include "shared/link/packing.hpp"
#include "shared/study/lesson.hpp"
#include "shared/study/sheets.hpp"
#include "tests/support/games.hpp"

namespace tw::test {

TEST_CASE("links round-trip on every page") {
  Random random(5);
  for (int i = 0; i < 200; ++i) {
    AppState state{
        .page = static_cast<Page>(i % 5), .game = i % 2 == 0 ? "mario" : "my-game", .paths = i % 3 == 0};
    const Request request{.seed = static_cast<std::uint32_t>(random.next()),
                          .features = random.below(4),
                          .temperature = static_cast<float>(random.below(300)) / 100};
    const Level level = noiseLevel(mario(), random);
    if (state.page <= Page::kCompare) state.request = request;
    if (state.page == Page::kGallery)
      state.filter = {.count = 0, .sort = Measure::kLeniency, .descending = true};
    if (state.page == Page::kLevel) state.editing = {.level = level, .before = level, .walk = 0.25F};
    if (state.page == Page::kLevel) state.request.latent = {-1.5F, 0.07F};
    if (state.page == Page::kCompare) state.compared = {"lstm.0123abcd", "corpus"};
    if (state.page == Page::kResults) state.ownResults = "any text & <b>=#" + toText(level);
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
  const std::string link = toLink({.page = Page::kResults, .ownResults = compactResultsText(results)});
  CHECK(link.size() < kMaxSharedLinkLength - 100);
  CHECK(runsTable(parseResults(parseLink(link).ownResults, "link")) == runsTable(results));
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
  CHECK_REFUSED(lesson("page=galery"), "l.json: steps[0].show: the setting 'page': must be one of");
}

TEST_CASE("a list with an empty item is refused, since it could not be written again") {
  CHECK_REFUSED(parseSettings("page=compare&compared=_lstm__"), "'compared': has an empty item");
}

}  // namespace tw::test
