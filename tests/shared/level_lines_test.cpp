#include <algorithm>

#include "shared/base/bytes.hpp"
#include "shared/import/level_file.hpp"
#include "tests/support/games.hpp"

namespace tw::test {
namespace {

std::vector<Level> read(std::string_view content, const Game& game = mario()) {
  return levelsOf(readLevelFile(content, game.alphabet(), "f"));
}

const Level kSmall = levelOf({"{--}", "XXXX"});
const Level& marioLevel(int number) { return smallCorpus(mario())[0].levels[number]; }
const Level& caveLevel(int number) { return smallCorpus(cave())[0].levels[number]; }

}  // namespace

TEST_CASE("cells, fences and titles in any script read as the plain level does") {
  for (const char* content : {
           "{,-,-,}\nX,X,X,X\n",
           "{\t-\t-\t}\nX\tX\tX\tX\n",
           "{ - - }\nX X X X\n",
           "{; -; -; }\nX; X; X; X\n;;;\n",
           "| { | - | - | } |\n| X | X | X | X |\n",
           "\"{\",\"-\",\"-\",\"}\"\n\"X\",\"X\",\"X\",\"X\"\n\";\",,,\n",
           "My level,,,,\n,,,,\n,{,-,-,},\n,X,X,X,X,\n",
           "; {; -; -; }\n; X; X; X; X\n",
           "\"{--}\",\n\"XXXX\",\n",
           "```\n{--}\nXXXX\n```\n",
           "Here is your level:\n\n```text\n{--}\nXXXX\n```\n\nEnjoy it!\n",
           "===Level one===\n{--}\nXXXX\n",
           "1-1\n{--}\nXXXX\n",
           "уровень один\n{--}\nXXXX\n",
           "第一关\n{--}\nXXXX\n",
           "Niveau fran\347ais\n{--}\nXXXX\n",
           "Level one\n=========\n{--}\nXXXX\n",
           "Level one\n---------\n{--}\nXXXX\n",
           "--- Level 1 ---\n{--}\nXXXX\n",
           "; 0\n{--}\xc2\xa0\nXXXX\n# the end\n",
       }) {
    CAPTURE(content);
    CHECK(read(content) == std::vector{kSmall});
  }
  CHECK(readLevelFile("{--},\nXXXX,\n\"META {\"\"type\"\": \"\"request\"\"\",\" \"\"features\"\": 2}\"\n;,\n",
                      mario().alphabet(), "f") == std::vector<Sample>{{kSmall, 2}});
}

TEST_CASE("a row with unknown tiles is never taken for a title") {
  CHECK_REFUSED(read("Coin room\n---oooo---\n---oooo---\n-{------}-\n"), "f:2:4: 'o' is not one");
  CHECK_REFUSED(read("---oooo--\n-{------}-\n"), "f:1:4: 'o' is not one");
  CHECK_REFUSED(read("Coin room\noEoE\n{--}\n"), "f:2:1: 'o' is not one");
  CHECK_REFUSED(read("{--}\nXXXX\noEoE\n\n{---}\nXXXXX\n"), "f:3:1: 'o' is not one");
  CHECK_REFUSED(read("--X- the sky\n{--}\n"), "f:1:5: a space is not one");
  CHECK_REFUSED(read("o,E,o,E\n{,-,-,}\n"), "f:1, cell 1: 'o' is not one");
  CHECK_REFUSED(read("-,coin,-,-\n{,-,-,}\n"), "f:1, cell 2: 'coin' is not one");
  CHECK_REFUSED(read("{--}\n====\n"), "f:2:1: '=' is not one");
  CHECK_REFUSED(read("{—}\n"), "f:1:2: '—' is not one");
  CHECK_REFUSED(read("Hall\n{--}\n"), "If this line is a title, begin it with '# '");
}

TEST_CASE("whatever is painted on a level with unknown symbols, no row is lost") {
  Random random(5);
  for (int i = 0; i < 500; ++i) {
    Level level = marioLevel(i % 60);
    const int row = i % 3 == 0 ? 0 : random.below(level.rows);
    for (int left = 1 + random.below(level.columns); left > 0; --left)
      level[{row, random.below(level.columns)}] = "oEBb?#=1"[random.below(1 + i % 8)];
    CAPTURE(toText(level));
    CHECK_REFUSED(read("My level\n" + toText(level)), "is not one of this game's tiles");
  }
}

TEST_CASE("what is ambiguous is refused with its cause") {
  CHECK_REFUSED(read("{,,,}\nX,X,X,X\n"), "f:1, cell 2: is empty");
  CHECK_REFUSED(read(",,{,}\nX,X,,\n"), "not laid out as those on line 1");
  CHECK_REFUSED(read("{--}\nX X\n"), "f:2:2: a space is not one");
  CHECK_REFUSED(read("Coin room\n---------\n{-------}\n"), "f:2: this line could underline the title");
  CHECK_REFUSED(read("{--}\n# the floor\nXXXX\n"), "f:3: a title or rule sets off 1 row");
  CHECK_REFUSED(read("{--}\nXXXX\n\nLevel two\n"), "f:4: this title has no level under it");
  CHECK_REFUSED(read("{------}\nXXXXXXXX\n---\n"), "f:3");
  CHECK_REFUSED(read("These are my levels.\n"), "holds no level, only text");
  CHECK_REFUSED(read("PK\x03\x04"), "save the sheet as CSV");
}

TEST_CASE("levels that are run together come apart, or are refused") {
  const std::vector both{caveLevel(0), caveLevel(1)};
  const std::string first = toText(both[0]);
  const std::string second = toText(both[1]);
  for (const char* between :
       {"", "--------------\n", "META {}\n", "---\n", "\n---\n\n", "=====\n", "Second cave\n"}) {
    CAPTURE(between);
    CHECK(read(text(first, between, second), cave()) == both);
  }
  CHECK(read(gzip(first) + gzip(second), cave()) == both);
  CHECK(read("My first cave!\n--------------\n" + first, cave()) == std::vector{both[0]});
  CHECK(read("My level\n" + toText(marioLevel(0))) == std::vector{marioLevel(0)});
  CHECK_REFUSED(read("{--}\nXXXX\n{--}\nXXXX\n"), "put a ';' line between the levels");
  CHECK_REFUSED(read(first + "XXXXXXXXXXXXXX\n" + second, cave()), "these 29 rows");
  // What a link or a browser has stored is one level because it was stored as one.
  CHECK(readLevels(first + second, cave().alphabet(), "link").size() == 1);
}

TEST_CASE("a lone sample has no line that Sturgeon would take for a row, yet outputs can be joined") {
  Random random(2);
  std::vector<Sample> all;
  std::string joined;
  for (int i = 0; i < 40; ++i) {
    std::vector<Sample> some;
    for (int count = 1 + random.below(2); count > 0; --count)
      some.push_back({Level::filled(2, 3, '-'), random.below(2) == 0 ? std::optional(i) : std::nullopt});
    CHECK(std::ranges::count(toText(some), ';') == (some.size() == 1 ? 0 : 2));
    joined += toText(some);
    all.insert(all.end(), some.begin(), some.end());
  }
  CHECK(readLevelFile(joined, mario().alphabet(), "f") == all);
}

TEST_CASE("names are in natural order, and nouns in the right plural") {
  std::vector<std::string> names{"b", "Lvl-10.txt", "lvl-2.txt", "lvl-02b.txt", "A", "lvl-1.txt"};
  std::ranges::sort(names, naturallyBefore);
  CHECK(join(names, " ") == "A b lvl-1.txt lvl-2.txt lvl-02b.txt Lvl-10.txt");
  std::vector<std::string> plurals;
  for (const char* noun : {"box", "enemy", "key", "torch", "boss", "spikes", "bag of gold"})
    plurals.push_back(counted(4, noun));
  CHECK(join(plurals, ", ") == "4 boxes, 4 enemies, 4 keys, 4 torches, 4 bosses, 4 spikes, 4 bags of gold");
}

}  // namespace tw::test
