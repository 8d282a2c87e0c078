#include "web/app/typing.hpp"

#include <charconv>

#include "shared/base/error.hpp"

namespace tw {

std::uint32_t typedNumber(std::string_view what, std::string_view typed, std::uint32_t least,
                          std::uint32_t most) {
  std::string digits(trimmed(typed));
  // Only before three digits is it sure to mark thousands, and not a fraction.
  for (std::size_t after = 3; digits.size() > after + 1; after += 3) {
    const std::size_t at = digits.size() - after - 1;
    if (digits[at] == ',' || digits[at] == ' ') digits.erase(at, 1);
  }
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (error != std::errc() || end != digits.data() + digits.size() || number < least || number > most) {
    refuse(what, ": “", typed.substr(0, 40), "” is not a whole number from ", grouped(least), " to ",
           grouped(most), ", so nothing was changed.");
  }
  return number;
}

}  // namespace tw
