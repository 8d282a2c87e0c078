// libFuzzer's entry points. `./run fuzz` names the parser in TILEWRIGHT_PARSER, and the folder of inputs
// last.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "shared/base/bytes.hpp"
#include "shared/base/error.hpp"
#include "tests/support/parsers.hpp"

namespace {
const tw::test::Parser* chosen = nullptr;
}

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  const char* name = std::getenv("TILEWRIGHT_PARSER");
  const auto all = tw::test::parsers();
  const auto found = std::ranges::find(all, name == nullptr ? "" : name, &tw::test::Parser::name);
  if (found == all.end()) {
    std::fputs("name a parser: level, game, link, card or results\n", stderr);
    std::exit(2);
  }
  chosen = &*found;
  if (const std::filesystem::path inputs = (*argv)[*argc - 1]; std::filesystem::is_directory(inputs)) {
    for (const std::string& seed : chosen->seeds()) std::ofstream(inputs / tw::contentHash(seed)) << seed;
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  try {
    chosen->exercise({reinterpret_cast<const char*>(bytes), size});
  } catch (const tw::InputError&) {
    return 0;  // a refusal is an answer
  }
  return 0;
}
// NOLINTEND(readability-identifier-naming)
