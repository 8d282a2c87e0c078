#pragma once

#include <stdexcept>

#include "shared/base/text.hpp"

namespace tw {

/// Something the user can put right: a bad file, link or request. The command line exits with 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

[[noreturn]] void refuse(const auto&... parts) { throw InputError(text(parts...)); }

}  // namespace tw
