#include "shared/level/level_reader.hpp"
#include "tests/support/games.hpp"

namespace tw::test {
namespace {

std::vector<Level> read(std::string_view content) { return readLevels(content, mario().alphabet(), "f.lvl"); }

std::string replaced(std::string_view content, std::string_view from, std::string_view to) {
  std::string out;
  for (std::size_t at = 0; (at = content.find(from)) != std::string_view::npos;
       content.remove_prefix(at + from.size())) {
    out += text(content.substr(0, at), to);
  }
  return text(out, content);
}

}  // namespace

TEST_CASE("level text round-trips, however it is cut into pieces") {
  Random random(1);
  std::vector<Sample> samples;
  std::string content;
  for (int i = 0; i < 200; ++i) {
    samples.push_back({noiseLevel(mario(), random), i % 2 == 0 ? std::optional(i) : std::nullopt});
    content += replaced(toText(samples.back()), "\n", "\r\n");
  }
  std::vector<Sample> got;
  LevelReader reader(mario().alphabet(), "f", [&](Sample&& sample) { got.push_back(std::move(sample)); });
  for (std::size_t at = 0, size = 0; at < content.size(); at += size)
    reader.feed(content.substr(at, size = random.below(40)));
  reader.finish();
  CHECK(got == samples);
}

TEST_CASE("files as people save them read like clean ones") {
  const std::vector levels(smallCorpus(mario())[0].levels.begin(),
                           smallCorpus(mario())[0].levels.begin() + 3);
  const std::string clean = toText(levels);
  const std::string byBlankLines = replaced(clean, ";\n", "\n");
  for (const std::string& variant : {
           replaced(clean, "\n", "\r\n"),
           replaced(clean, "\n", "\r"),
           "\xef\xbb\xbf" + clean,
           "  " + replaced(clean, "\n", " \t\n  "),
           "My best levels\n" + clean,
           "# 1\n\n" + replaced(clean, ";\n-", ";\nLevel two\n-"),
           clean.substr(0, clean.size() - 3),
           byBlankLines,
           replaced(byBlankLines, "\n", "\n\n"),
           replaced(clean, "X", "x"),
           replaced(clean, ";\n", "META {\"type\": \"solver\"}\n;\n;\n"),
       }) {
    CAPTURE(variant.substr(0, 80));
    CHECK(read(variant) == levels);
  }
}

TEST_CASE("bad level text is refused with its place and cause") {
  CHECK_REFUSED(read("{--\n-?}\n"), "f.lvl:2:2: '?' is not one of this game's tiles");
  CHECK_REFUSED(read("{x}\nXXX\n"), "f.lvl:2:1: 'X' and 'x' are both in this level");
  CHECK_REFUSED(read("ooo\n{-}\n"), "f.lvl:1:1: 'o'");
  CHECK_REFUSED(read("{--\n-}\n"), "f.lvl:2:3: this row has 2 tiles, but the row on line 1 has 3");
  CHECK_REFUSED(read(" \n;\n"), "holds no level");
  CHECK_REFUSED(read("{-}\nXXX\n\nXXXX\n"), "f.lvl:4: a blank line sets off 1 row");
  CHECK_REFUSED(read("{-}\n;\nabc\ndef\n;\n"), "f.lvl:3:1: 'a'");
  CHECK_REFUSED(read(std::string_view("\xff\xfe{\0", 4)), "UTF-16");
  CHECK_REFUSED(read(std::string(kMaxColumns + 1, '-')), "past the limit");
}

TEST_CASE("the Hamming distance counts the differences") {
  const auto& levels = smallCorpus(cave())[0].levels;
  for (const Level& level : levels)
    CHECK(hammingDistance(level, levels[0]) == std::ssize(differences(level, levels[0])));
}

TEST_CASE("a mistake in a game is named") {
  const auto edited = [](std::string_view from, std::string_view to) {
    return parseGame(replaced(gameText("mario"), from, to), "game.json");
  };
  CHECK_REFUSED(edited("\"needs\"", "\"neds\""), "moves[1]: unknown key 'neds'; did you mean 'needs'?");
  CHECK_REFUSED(edited("\"version\": 2", "\"version\": 3"), "game format version 3");
  CHECK_REFUSED(edited("[\"<>\", \"[]\"]", "[\"<>\", \"()\"]"), "measures[0].pattern[1]: '(' is not one");
  CHECK_REFUSED(edited("\"symbol\": \"S\"", "\"symbol\": \"X\""), "repeats the symbol X");
  CHECK_REFUSED(edited("[26, 29]", "[26, 32]"), "goal.columns[1]: must be a whole number from 26 to 31");
  CHECK(edited("\"Mario\"", "\"Plumber\"").playsLike(mario()));
  CHECK_FALSE(edited("[-4, 4]", "[-5, 3]").playsLike(mario()));
}

}  // namespace tw::test
