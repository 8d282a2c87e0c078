#pragma once

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <system_error>

#include "native/io/files.hpp"

namespace tw {

/// Waits until no other thread or program is making `target`. A kill lets go of it.
class Lock {
 public:
  explicit Lock(const Path& target) {
    const Path file = target.string() + ".lock";
    checkWritable(file);
    descriptor_ = open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor_ < 0 || flock(descriptor_, LOCK_EX) != 0)
      throw std::system_error(errno, std::generic_category(), file.string());
  }
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;
  ~Lock() { close(descriptor_); }

 private:
  int descriptor_;
};

}  // namespace tw
