// Our parsers, as libFuzzer drives them (tests/fuzz/) and as the seeded mutation test does.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace tw::test {

struct Parser {
  std::string_view name;
  /// Good inputs, to be mutated.
  std::vector<std::string> (*seeds)();
  /// Reads the input, uses the result, and checks that writing and reading it again changes nothing.
  /// Throws InputError for a refusal, and anything else for a bug.
  void (*exercise)(std::string_view input);
};

std::span<const Parser> parsers();

}  // namespace tw::test
