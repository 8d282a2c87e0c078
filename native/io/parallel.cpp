#include "native/io/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <vector>

#include "native/io/core_limits.hpp"

namespace tw {
namespace {

std::atomic<int> busyHelpers = 0;

int& allowedCores() {
  static int count = std::max(1, std::min({static_cast<int>(std::thread::hardware_concurrency()),
                                           coresInAffinityMask(), coresInCgroups(), coresFromSlurm()}));
  return count;
}

bool takeFreeCore() {
  if (++busyHelpers < allowedCores()) return true;
  --busyHelpers;
  return false;
}

}  // namespace

int coreCount() { return allowedCores(); }

void setCoreCount(int cores) { allowedCores() = cores; }

void inParallel(int count, const std::function<void(int)>& job) {
  std::atomic<int> next = 0;
  std::vector<std::exception_ptr> errors(count);
  const auto work = [&] {
    for (int number = next++; number < count; number = next++) {
      try {
        job(number);
      } catch (...) {
        errors[number] = std::current_exception();
        next = count;
      }
    }
  };
  {
    std::vector<std::jthread> helpers;
    for (int i = 1; i < count && takeFreeCore(); ++i) {
      helpers.emplace_back([&] {
        work();
        --busyHelpers;
      });
    }
    work();
  }
  for (const auto& error : errors) {
    if (error) std::rethrow_exception(error);
  }
}

}  // namespace tw
