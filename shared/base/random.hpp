// Seeded noise that is bit for bit the same natively and in WebAssembly. It uses only integer
// arithmetic and the IEEE operations + - * / sqrt, because the standard distributions, std::shuffle
// and std::log differ between standard libraries.
#pragma once

#include <cstdint>
#include <span>
#include <utility>

namespace tw {

/// SplitMix64. Streams are independent, so level i of a seed needs no other level to be sampled first.
class Random {
 public:
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : state_(mix(mix(seed + kGolden) ^ stream)) {}

  std::uint64_t next() { return mix(state_ += kGolden); }
  /// In [0, bound).
  int below(std::int64_t bound) { return static_cast<int>(((next() >> 32) * bound) >> 32); }
  /// In [0, 1).
  float uniform() { return static_cast<float>(next() >> 40) * 0x1p-24F; }
  float normal();
  /// Gumbel noise times `temperature`. The argmax of logits plus this noise is a sample from
  /// softmax(logits / temperature), which lets a network sample with no randomness of its own.
  void gumbel(std::span<float> out, float temperature);

  void shuffle(auto& items) {
    for (auto i = std::ssize(items); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
  }

 private:
  static constexpr std::uint64_t kGolden = 0x9e3779b97f4a7c15;
  static constexpr std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  std::uint64_t state_;
};

}  // namespace tw
