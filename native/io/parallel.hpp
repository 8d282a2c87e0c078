#pragma once

#include <functional>

namespace tw {

int coreCount();

/// Runs job(0) to job(count - 1) on all cores. After a failure no new job starts, and the error of the
/// lowest-numbered job that failed is thrown.
void inParallel(int count, const std::function<void(int)>& job);

}  // namespace tw
