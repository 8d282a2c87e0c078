// The limits that a shared machine puts on a program's cores. Each is INT_MAX where there is none.
#pragma once

#include <filesystem>

namespace tw {

/// As set by `taskset`, a container's cpuset, or Slurm's binding.
int coresInAffinityMask();
/// The least quota of this process's cgroup and those above it, in version 1 or 2, rounded up.
int coresInCgroups(const std::filesystem::path& membership = "/proc/self/cgroup",
                   const std::filesystem::path& mounts = "/sys/fs/cgroup");
/// What Slurm gave this task, which a cluster need not enforce.
int coresFromSlurm();

}  // namespace tw
