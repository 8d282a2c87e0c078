#pragma once

#include <functional>

namespace tw {

/// Runs job(0) to job(count - 1) in any order, on as many cores as the caller has.
using Parallel = std::function<void(int count, const std::function<void(int)>& job)>;

inline void oneByOne(int count, const std::function<void(int)>& job) {
  for (int number = 0; number < count; ++number) job(number);
}

}  // namespace tw
