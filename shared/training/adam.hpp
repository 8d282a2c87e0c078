#pragma once

#include "shared/training/operations.hpp"

namespace tw {

/// AdamW for one parameter.
class Adam {
 public:
  struct Settings {
    float rate = 1;  // times that of an update
    float weightDecay = 0;
    float secondDecay = 0.995F;
  };

  Adam(std::size_t size, Settings settings) : settings_(settings), moments_(2 * size) {}

  /// `number` counts updates from 0.
  void update(std::span<float> values, std::span<const float> gradient, int number, float rate);
  std::span<float> state() { return moments_; }

 private:
  Settings settings_;
  std::vector<float> moments_;  // the first, then the second
};

}  // namespace tw
