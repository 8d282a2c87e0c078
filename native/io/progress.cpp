#include "native/io/progress.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <indicators/progress_bar.hpp>

#include "shared/base/text.hpp"

namespace tw {

Progress::Progress(std::string title, std::int64_t total, std::string afterwards)
    : title_(std::move(title)), total_(total), afterwards_(std::move(afterwards)) {}

Progress::~Progress() {
  if (bar_ && !bar_->is_completed()) bar_->mark_as_completed();
}

void Progress::skip(std::int64_t units) {
  const std::scoped_lock lock(mutex_);
  skipped_ += units;
  done_ += units;
}

void Progress::advance(std::string_view note) {
  using namespace std::chrono_literals;
  namespace option = indicators::option;
  static const bool terminal = isatty(STDERR_FILENO) != 0;
  const std::scoped_lock lock(mutex_);
  const auto now = Clock::now();
  const bool last = ++done_ == total_ && shown_ != began_;
  if (now - shown_ < (terminal ? 200ms : 10s) && !last) return;
  shown_ = now;

  const std::string status =
      text(grouped(done_), " of ", grouped(total_), ", ",
           describeRest(total_ - done_, (now - began_) / (done_ - skipped_), afterwards_),
           note.empty() ? "" : ", ", note);
  if (!terminal) {
    tell(text(title_, ": ", status));
    return;
  }
  if (!bar_) {
    bar_ = std::make_unique<indicators::ProgressBar>(option::BarWidth{12}, option::PrefixText{title_ + " "},
                                                     option::Stream{std::cerr}, option::MaxProgress{total_});
  }
  bar_->set_option(option::PostfixText{status});
  bar_->set_progress(done_);
}

std::string describeRest(std::int64_t units, std::chrono::nanoseconds each, std::string_view afterwards) {
  if (units <= 0) return afterwards.empty() ? "finishing" : text("now ", afterwards);
  const auto left = std::chrono::ceil<std::chrono::seconds>(units * each).count();
  return text(left / 60, " min ", left % 60, " s left", afterwards.empty() ? "" : " before ", afterwards);
}

void tell(std::string_view line) {
  std::string shown = text(line, '\n');
  // Messages quote files, whose control characters could drive the terminal.
  std::ranges::replace_if(shown, [](unsigned char byte) { return byte < ' ' && byte != '\n'; }, ' ');
  std::fputs(shown.c_str(), stderr);
}

}  // namespace tw
