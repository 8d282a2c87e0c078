// What the searches have in common.
#pragma once

#include <cstdint>

namespace tw {

/// The states that a search may hold. Its time is limited in proportion, by a count and not by a clock, so
/// that a verdict is the same on every machine.
constexpr int kSearchBudget = 1000000;
constexpr std::int64_t kWorkPerState = 16;  // cells visited, or words stored

/// Only a search that has run out of states to try says kUnsolvable.
enum class Answer : std::uint8_t { kSolved, kUnsolvable, kUnknown };

}  // namespace tw
