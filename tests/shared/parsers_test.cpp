#include "tests/support/parsers.hpp"

#include "tests/support/games.hpp"

namespace tw::test {
namespace {

std::string mutated(std::string input, Random& random) {
  const int at = random.below(std::ssize(input));
  const int length = 1 + random.below(12);
  switch (random.below(4)) {
    case 0:
      return input.erase(at, length);
    case 1:
      return input.insert(at, input.substr(random.below(std::ssize(input)), length));
    case 2:
      return input.replace(at, 1, 1, static_cast<char>(random.below(256)));
    default:
      return input.replace(at, 1, 1, static_cast<char>('0' + random.below(10)));
  }
}

}  // namespace

TEST_CASE("a damaged input is refused, or is read and round-trips") {
  Random random(7);
  for (const Parser& parser : parsers()) {
    CAPTURE(parser.name);
    int refused = 0;
    int read = 0;
    for (const std::string& seed : parser.seeds()) {
      CHECK(refusalOf([&] { parser.exercise(seed); }) == "");
      for (int i = 0; i < 200; ++i) {
        const std::string input = mutated(seed, random);
        CAPTURE(input);
        ++(refusalOf([&] { parser.exercise(input); }).empty() ? read : refused);
      }
    }
    CHECK(refused > 20);
    CHECK(read > 20);
  }
}

}  // namespace tw::test
