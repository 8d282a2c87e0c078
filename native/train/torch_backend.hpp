#pragma once

#include "shared/training/operations.hpp"

namespace tw {

/// LibTorch on the calling thread alone.
std::unique_ptr<Backend> makeTorchBackend();

}  // namespace tw
