#pragma once

#include <ATen/autocast_mode.h>
#include <ATen/cpu/Utils.h>

#include "native/train/trainer.hpp"

namespace tw {

/// While it lives, this thread's convolutions run in bfloat16 if the hardware is to use that.
class HalfPrecision {
 public:
  explicit HalfPrecision(const Hardware& hardware) {
    static const bool fast = at::cpu::get_cpu_capabilities()["avx512_bf16"] == c10::IValue(true);
    on_ = fast && hardware.halves && hardware.device.is_cpu();
    at::autocast::set_autocast_enabled(at::kCPU, on_);
    // Its cache of converted weights would outlive the optimiser's next step.
    at::autocast::set_autocast_cache_enabled(false);
  }
  ~HalfPrecision() { at::autocast::set_autocast_enabled(at::kCPU, false); }

  /// The type that inputs would be converted to.
  torch::ScalarType type() const { return on_ ? torch::kBFloat16 : torch::kFloat; }

 private:
  bool on_ = false;
};

}  // namespace tw
