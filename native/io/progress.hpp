#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>

namespace indicators {
class ProgressBar;
}

namespace tw {

/// Progress and time left on standard error: a bar on a terminal, otherwise a line now and then.
class Progress {
 public:
  /// `afterwards` names the work that follows the last unit, if any does, since its time is not counted.
  Progress(std::string title, std::int64_t total, std::string afterwards = {});
  ~Progress();

  /// Units that an earlier run did, which say nothing about speed.
  void skip(std::int64_t units);
  /// One more unit is done. Any thread may call it.
  void advance(std::string_view note = {});

 private:
  using Clock = std::chrono::steady_clock;

  std::mutex mutex_;
  std::string title_;
  std::int64_t total_;
  std::string afterwards_;
  std::int64_t skipped_ = 0;
  std::int64_t done_ = 0;
  Clock::time_point began_ = Clock::now();
  Clock::time_point shown_ = began_;
  std::unique_ptr<indicators::ProgressBar> bar_;
};

/// "1 min 5 s left". It is never 0 s: past the last unit, it says what goes on instead.
std::string describeRest(std::int64_t units, std::chrono::nanoseconds each, std::string_view afterwards);

/// A line for the user on standard error.
void tell(std::string_view line);

}  // namespace tw
