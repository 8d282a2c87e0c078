// How `sample` gets from a model's samples to the levels that were asked for.
#pragma once

#include "native/onnx/runtime.hpp"

namespace tw {

/// So many levels with the same targets.
struct Order {
  std::string asks;  // as in Request
  int count = 1;
  std::string place;  // where it was asked for, to begin a message with
};

struct Effort {
  std::int64_t samples = 0;
  std::int64_t judgeCalls = 0;
  std::int64_t alike = 0;  // levels that were to be varied, and are like an earlier one
};

/// Hands over each order's levels in turn, and refuses at the first that cannot be met.
Effort fillOrders(const Generator& generator, const Request& request, std::span<const Order> orders,
                  bool varied, const std::function<void(const Sample&)>& receive);

}  // namespace tw
