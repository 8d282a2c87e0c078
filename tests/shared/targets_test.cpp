#include "shared/judge/targets.hpp"

#include <cmath>

#include "shared/import/requests.hpp"
#include "tests/support/games.hpp"

namespace tw::test {
namespace {

const Game& dungeon() { return gameOf("dungeon"); }

Limit limitOn(std::string_view name, double least, double most) {
  return {needMeasure(dungeon(), name, "test"), least, most};
}

Targets asked(std::initializer_list<std::string> words) { return parseTargets(dungeon(), words, "--ask"); }

std::vector<Targets> requestsIn(std::string_view content) {
  std::vector<Targets> all;
  for (const RequestRow& row : readRequests(dungeon(), content, "asks.csv")) all.push_back(row.targets);
  return all;
}

TEST_CASE("a value is widened by its measure's tolerance, and a range is not") {
  CHECK(asked({"to-key=12", "monsters=3"}) == Targets{limitOn("to-key", 10, 14), limitOn("monsters", 3, 3)});
  CHECK(asked({"to-key=1"}) == Targets{limitOn("to-key", 0, 3)});
  CHECK(asked({"To_Key = 12 .. 13"}) == Targets{limitOn("to-key", 12, 13)});
  CHECK(asked({"path=30.."}) == Targets{limitOn("path", 30, HUGE_VAL)});
  CHECK(asked({"path=..30"}) == Targets{limitOn("path", 0, 30)});
  CHECK(asked({"density=25%..0,5"}) == Targets{limitOn("density", 0.25, 0.5)});
}

TEST_CASE("a share at the very end of its tolerance is on target") {
  const int density = needMeasure(dungeon(), "density", "test");
  Measurements measures(dungeon().measures.size());
  for (int percent = 2; percent <= 97; ++percent) {
    const Targets targets{around(dungeon(), density, percent / 100.0)};
    for (const int off : {-2, 2, 3}) {
      measures[density] = (percent + off) / 100.0;
      CHECK((missOf(dungeon(), targets, measures) == 0) == (off != 3));
    }
  }
  measures[density].reset();
  CHECK(missOf(dungeon(), asked({"density=..1"}), measures) > 0);
}

TEST_CASE("a target that cannot be read is refused with its cause") {
  CHECK_REFUSED(asked({"to-kye=3"}), "did you mean 'to-key'?");
  CHECK_REFUSED(asked({"path"}), "--ask: 'path' is not NAME=VALUE");
  CHECK_REFUSED(asked({"monsters=2", "features=3"}), "monsters is asked for twice");
  CHECK_REFUSED(asked({"path=30..20"}), "runs backwards; write 20..30");
  CHECK_REFUSED(asked({"density=30"}), "density takes a share from 0 to 1");
  for (const char* value : {"", "..", "-3", "2.5", "1,000", "1e999", "nan", "0x10", "3-5", "1..2..3", "5%"})
    CHECK_REFUSED(asked({text("path=", value)}), "path takes a whole number or a range");
}

TEST_CASE("a file of requests reads the same however it was saved") {
  const std::vector<Targets> expected{{limitOn("to-key", 10, 14), limitOn("density", 0.25, 0.5)},
                                      {limitOn("density", 0, 0.5)}};
  for (const char* content : {
           "to-key,density\n12,0.25..0.5\n,..0.5\n",
           "\xef\xbb\xbf\"To key\",\"Density\"\r\n\"12\",\"0,25..0,5\"\r\n\r\n,..0.5",
           "```csv\nto-key,density\n1.2E+01,2.5E-01..0.5\n,..0.5\n```\n",
           "sep=;\rto_key;density\r12;0,25..0,5\r;;\r;..0,5\r",
           "Dungeons, by path\n\n\tto-key\tdensity\t\n\t12.0\t0.25..0.5\t\n\t\t..50%\t\n",
       }) {
    CAPTURE(content);
    CHECK(requestsIn(content) == expected);
  }
  CHECK(requestsIn("density\n0,25..0,5\n") == std::vector<Targets>{{limitOn("density", 0.25, 0.5)}});
}

TEST_CASE("a file of requests is refused at the line that is wrong") {
  CHECK_REFUSED(requestsIn("\n\n"), "asks.csv: is empty");
  CHECK_REFUSED(requestsIn("path\n"), "asks.csv:1: no request follows");
  CHECK_REFUSED(requestsIn("20\n30\n"), "asks.csv:1: '20' is not a measure of Dungeon");
  CHECK_REFUSED(requestsIn("Title\npath,monstrs\n20,3\n"), "asks.csv:2: 'monstrs' is not a measure");
  CHECK_REFUSED(requestsIn("path,Path\n20,20\n"), "Path heads two columns");
  CHECK_REFUSED(requestsIn("path,monsters\n20,3\n\n20,3,4\n"), "asks.csv:4: column 3 has a value");
  CHECK_REFUSED(requestsIn("path,monsters\r\n20,3\r\n20,many\r\n"), "asks.csv:3: monsters takes");
}

}  // namespace
}  // namespace tw::test
