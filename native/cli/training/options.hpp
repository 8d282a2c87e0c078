#pragma once

#include "native/cli/command.hpp"

namespace tw {

inline Option deviceOption(std::string& device) {
  return {"--device", &device, "Where to train", false, {}, {"cpu", "cuda"}};
}

}  // namespace tw
