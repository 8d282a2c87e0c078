#include <doctest/doctest.h>
#include <unistd.h>

#include <atomic>
#include <climits>
#include <latch>
#include <thread>

#include "native/io/core_limits.hpp"
#include "native/io/files.hpp"
#include "native/io/parallel.hpp"
#include "shared/base/text.hpp"

namespace tw::test {

TEST_CASE("the tightest quota of a cgroup and its parents limits the cores") {
  const Path root = std::filesystem::temp_directory_path() / text("tilewright-cgroups-", getpid());
  writeFiles({{root / "two", "0::/jobs/mine\n"},
              {root / "jobs/cpu.max", "250000 100000\n"},
              {root / "jobs/mine/cpu.max", "max 100000\n"},
              {root / "one", "5:cpuset:/jobs\n4:cpu,cpuacct:/docker/unseen\n"},
              {root / "cpu/cpu.cfs_quota_us", "50000\n"},
              {root / "cpu/cpu.cfs_period_us", "100000\n"},
              {root / "free", "0::/\n"}});
  CHECK(coresInCgroups(root / "two", root) == 3);
  CHECK(coresInCgroups(root / "one", root) == 1);
  CHECK(coresInCgroups(root / "free", root) == INT_MAX);
  CHECK(coresInCgroups(root / "absent", root) == INT_MAX);
  writeFile(root / "cpu/cpu.cfs_quota_us", "-1\n");
  CHECK(coresInCgroups(root / "one", root) == INT_MAX);
  std::filesystem::remove_all(root);
}

TEST_CASE("parallel work within parallel work makes no more threads than there are cores") {
  const int cores = coreCount();
  setCoreCount(3);
  std::latch allBusy(3);
  std::latch allDone(3);
  std::atomic<int> onOtherThreads = 0;
  inParallel(3, [&](int) {
    allBusy.arrive_and_wait();
    const auto own = std::this_thread::get_id();
    inParallel(50, [&](int) {
      onOtherThreads += std::this_thread::get_id() == own ? 0 : 1;
      std::this_thread::yield();
    });
    allDone.arrive_and_wait();
  });
  setCoreCount(cores);
  CHECK(onOtherThreads == 0);
}

}  // namespace tw::test
