#include "native/io/core_limits.hpp"

#include <sched.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <sstream>

namespace tw {
namespace {

namespace fs = std::filesystem;

/// No quota is written as "max" in version 2, and as -1 in version 1.
int quotaOf(const fs::path& group) {
  double quota = 0;
  double period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  return quota > 0 && period > 0 ? static_cast<int>(std::min<double>(std::ceil(quota / period), INT_MAX))
                                 : INT_MAX;
}

}  // namespace

int coresInAffinityMask() {
  std::array<cpu_set_t, 8> mask{};  // the kernel's limit of 8,192 processors
  return sched_getaffinity(0, sizeof mask, mask.data()) == 0 ? CPU_COUNT_S(sizeof mask, mask.data())
                                                             : INT_MAX;
}

int coresInCgroups(const fs::path& membership, const fs::path& mounts) {
  int least = INT_MAX;
  std::ifstream lines(membership);
  // A line is "4:cpu,cpuacct:/path" in version 1, and "0::/path" in version 2.
  for (std::string number, controllers, path; std::getline(lines, number, ':') &&
                                              std::getline(lines, controllers, ':') &&
                                              std::getline(lines, path);) {
    if (!controllers.empty() && ("," + controllers + ",").find(",cpu,") == std::string::npos) continue;
    // A container sees its own group at the top, whatever the path says.
    fs::path group = controllers.empty() ? mounts : mounts / "cpu";
    least = std::min(least, quotaOf(group));
    for (const fs::path& step : fs::path(path).relative_path())
      least = std::min(least, quotaOf(group /= step));
  }
  return least;
}

int coresFromSlurm() {
  for (const char* name : {"SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE"}) {
    const char* value = std::getenv(name);
    if (int cores = 0; value != nullptr && std::istringstream(value) >> cores && cores > 0) return cores;
  }
  return INT_MAX;
}

}  // namespace tw
