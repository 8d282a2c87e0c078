#pragma once

#include <functional>

namespace tw {

/// The cores that this program may use: what its affinity mask, its cgroups and Slurm allow.
int coreCount();
/// Overrides that. Call it before any parallel work.
void setCoreCount(int cores);

/// Runs job(0) to job(count - 1) on the cores that are free, so calls within calls never make more threads
/// than there are cores. After a failure no new job starts, and the error of the lowest-numbered job that
/// failed is thrown.
void inParallel(int count, const std::function<void(int)>& job);

}  // namespace tw
