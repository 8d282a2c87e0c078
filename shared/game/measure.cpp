#include "shared/game/measure.hpp"

#include <algorithm>

#include "shared/base/text.hpp"

namespace tw {

std::string Measure::label() const {
  std::string words = name == "path" ? "path cost" : name;
  std::ranges::replace(words, '-', ' ');
  return words;
}

std::string Measure::describe(double value) const {
  const std::string_view one = noun.empty() ? kind->noun : noun;
  if (!one.empty()) return counted(static_cast<std::int64_t>(value), one);
  return text(label(), ' ', fixed(value, isWhole() ? 0 : 2));
}

}  // namespace tw
