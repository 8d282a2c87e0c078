#include <cmath>

#include "shared/base/bytes.hpp"
#include "shared/base/json.hpp"
#include "shared/base/table.hpp"
#include "tests/support/games.hpp"

namespace tw::test {

TEST_CASE("a seed means the same noise natively and in WebAssembly") {
  Random random(42, 7);
  std::vector<float> noise(1001);
  random.gumbel(noise, 0.7F);
  for (int i = 0; i < 1000; ++i) noise.insert(noise.end(), {random.normal(), random.uniform()});
  random.shuffle(noise);
  CHECK(contentHash({reinterpret_cast<const char*>(noise.data()), noise.size() * sizeof(float)}) ==
        "b5fd251c");
}

TEST_CASE("normal noise has mean 0 and variance 1") {
  constexpr int kCount = 100000;
  Random random(1);
  double sum = 0;
  double squares = 0;
  for (int i = 0; i < kCount; ++i) {
    const double value = random.normal();
    sum += value;
    squares += value * value;
  }
  CHECK(std::abs(sum / kCount) < 0.01);
  CHECK(std::abs(squares / kCount - 1) < 0.015);
}

TEST_CASE("the argmax over Gumbel noise samples the tempered softmax") {
  constexpr int kCount = 100000;
  for (const float temperature : {0.5F, 1.F, 2.F}) {
    Random random(2);
    std::array<float, 2> noise{};
    int firstWins = 0;
    for (int i = 0; i < kCount; ++i) {
      random.gumbel(noise, temperature);
      firstWins += 1 + noise[0] > noise[1] ? 1 : 0;
    }
    CHECK(std::abs(1.0 * firstWins / kCount - 1 / (1 + std::exp(-1 / temperature))) < 0.005);
  }
}

TEST_CASE("gunzip restores data, and refuses it cut off or past its limit") {
  const std::string data(100000, 'a');
  const std::string packed = gzip(data);
  CHECK(gunzip(packed, data.size(), "it") == data);
  CHECK_REFUSED(gunzip(packed, data.size() - 1, "it"), "limit of 99,999 bytes");
  CHECK_REFUSED(gunzip(packed.substr(0, packed.size() - 1), data.size(), "it"), "cut off");
}

TEST_CASE("JSON errors name the file and the place") {
  CHECK_REFUSED(Field::parse("{\n\"a\": }", "f.json"), "f.json: parse error at line 2");
  CHECK_REFUSED(Field::parse(std::string(100000, '['), "f.json"), "nested deeper");
  CHECK_REFUSED(
      Field::parse(text("[", join(std::vector<std::string>(kMaxJsonObjects + 1, "{}"), ","), "]"), "f.json"),
      "more objects");
  CHECK_REFUSED(Field::parse(R"({"a": 1, "b": {"a": 2}, "a": 3})", "f.json"), "given twice");
  CHECK_REFUSED(Field::parse(R"({"a": [1, "x"]})", "f.json")["a"].items()[1].integer(0, 9),
                "f.json: a[1]: must be a whole");
  CHECK(Field::parse("\xef\xbb\xbf// note\r\n{\"a\": [{\"b\": 1}, {\"b\": 2.0}]}", "f")["a"]
            .items()[1]["b"]
            .integer(0, 9) == 2);
}

TEST_CASE("text in a table stays text") {
  const Table table{{"=SUM(A1)", " @x", "a,\"b\"", "1.5"}, {"<b>|", "", "", ""}};
  CHECK(toCsv(table) == "'=SUM(A1),' @x,\"a,\"\"b\"\"\",1.5\n<b>|,,,\n");
  CHECK(toMarkdown(table).ends_with("|---|---|---|---|\n| \\<b\\>\\| |  |  |  |\n"));
}

}  // namespace tw::test
