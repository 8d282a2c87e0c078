#pragma once

#include <cstdint>
#include <string_view>

namespace tw {

/// A whole number as people type it: " 42", "1,000" or "1 000". `what` names it in a refusal.
std::uint32_t typedNumber(std::string_view what, std::string_view typed, std::uint32_t least,
                          std::uint32_t most);

}  // namespace tw
