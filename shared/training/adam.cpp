#include "shared/training/adam.hpp"

#include <cmath>

namespace tw {
namespace {

constexpr float kFirstDecay = 0.9F;
constexpr float kEpsilon = 1e-14F;
/// Keeps a moment that has faded out of the denormal numbers, which are slow.
constexpr float kFloor = 1e-32F;

/// By multiplying alone, since std::pow differs between standard libraries.
float power(float base, int exponent) {
  float result = 1;
  for (; exponent > 0; exponent /= 2, base *= base) result *= exponent % 2 == 1 ? base : 1;
  return result;
}

}  // namespace

void Adam::update(std::span<float> values, std::span<const float> gradient, int number, float rate) {
  const auto [scale, decay, secondDecay] = settings_;
  rate *= scale;
  const float step =
      rate * std::sqrt(1 - power(secondDecay, number + 1)) / (1 - power(kFirstDecay, number + 1));
  const float kept = 1 - rate * decay;
  float* const first = moments_.data();
  float* const second = first + values.size();
  for (std::size_t i = 0; i < values.size(); ++i) {
    const float mean = kFirstDecay * first[i] + (1 - kFirstDecay) * gradient[i];
    first[i] = std::abs(mean) < kFloor ? 0 : mean;
    second[i] = secondDecay * second[i] + (1 - secondDecay) * gradient[i] * gradient[i] + kFloor;
    values[i] = kept * values[i] - step * first[i] / (std::sqrt(second[i]) + kEpsilon);
  }
}

}  // namespace tw
