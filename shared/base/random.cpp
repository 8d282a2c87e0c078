#include "shared/base/random.hpp"

#include <bit>
#include <cmath>

namespace tw {
namespace {

/// ln x for a positive normal float, to about 1e-7: x = 2^e * m with m near 1, then atanh's series.
inline float portableLog(float x) {
  constexpr std::int32_t kSqrtHalf = 0x3f3504f3;
  const std::int32_t shifted = std::bit_cast<std::int32_t>(x) - kSqrtHalf;
  const auto mantissa = std::bit_cast<float>((shifted & 0x7fffff) + kSqrtHalf);
  const float s = (mantissa - 1) / (mantissa + 1);
  const float s2 = s * s;
  const float series = 2 + s2 * (2.F / 3 + s2 * (2.F / 5 + s2 * (2.F / 7)));
  return s * series + static_cast<float>(shifted >> 23) * 0.69314718F;
}

}  // namespace

float Random::normal() {
  for (;;) {  // Marsaglia's polar method
    const float x = 2 * uniform() - 1;
    const float y = 2 * uniform() - 1;
    const float square = x * x + y * y;
    if (square > 0 && square < 1) return x * std::sqrt(-2 * portableLog(square) / square);
  }
}

void Random::gumbel(std::span<float> out, float temperature) {
  // A keyed 32-bit hash of the position instead of next(), so that the loop vectorises.
  const std::uint64_t key = next();
  const auto low = static_cast<std::uint32_t>(key);
  const auto high = static_cast<std::uint32_t>(key >> 32);
  const auto count = static_cast<std::int32_t>(out.size());
  for (std::int32_t i = 0; i < count; ++i) {
    std::uint32_t bits = low + static_cast<std::uint32_t>(i);
    bits = (bits ^ (bits >> 16)) * 0x7feb352dU;
    bits = (bits ^ (bits >> 15) ^ high) * 0x846ca68bU;
    bits = (bits ^ (bits >> 16)) * 0x9e3779b1U;
    const float open = (static_cast<float>(static_cast<std::int32_t>(bits >> 9)) + 0.5F) * 0x1p-23F;
    out[i] = -temperature * portableLog(-portableLog(open));
  }
}

}  // namespace tw
