#include "shared/study/estimate.hpp"

#include "tests/support/games.hpp"

namespace tw::test {

using doctest::Approx;

TEST_CASE("with seeds that agree, a rate's interval is the binomial one") {
  const std::array rates{Rate{700, 1000}, Rate{700, 1000}, Rate{700, 1000}};
  const Interval resampled = estimateRate(std::array{1, 2, 3}, rates, 0).interval();
  const Interval wilson = Rate{2100, 3000}.interval();
  CHECK(resampled.low == Approx(wilson.low).epsilon(1e-3));
  CHECK(resampled.high == Approx(wilson.high).epsilon(1e-3));
  // The same natively and in WebAssembly.
  CHECK(resampled.low * 3000 == Approx(2051));

  const Estimate perfect = estimateRate(std::array{1, 2}, std::array{Rate{50, 50}, Rate{50, 50}}, 0);
  CHECK(shareInterval(perfect, {100, 100}).low == Rate{100, 100}.interval().low);
}

TEST_CASE("intervals over three seeds hold the true rate about as often as they say") {
  const std::array seeds{1, 2, 3};
  Random random(5);
  const auto train = [&](std::uint64_t stream) {
    std::array<Rate, 3> rates;
    for (Rate& rate : rates) {
      const float ofSeed = 0.7F + 0.05F * random.normal();
      while (rate.count < 300) rate.add(random.uniform() < ofSeed);
    }
    return estimateRate(seeds, rates, stream);
  };
  Rate covered;
  Rate falseClaims;
  for (int repeat = 0; repeat < 400; ++repeat) {
    const Estimate estimate = train(0);
    const auto [low, high] = estimate.interval();
    covered.add(low < 0.7 && 0.7 < high);
    falseClaims.add((estimate - train(1)).clearOfZero());
  }
  CHECK((covered.share() > 0.92 && covered.share() < 0.995));
  CHECK(falseClaims.share() < 0.06);
}

TEST_CASE("arms are paired by their seeds, in whatever order those are listed") {
  const auto of = [](std::array<int, 3> seeds, std::array<double, 3> values) {
    return withSeeds({0, std::vector<double>(kResamples)}, seeds, values);
  };
  const Estimate first = of({1, 2, 3}, {1, 2, 6});
  CHECK((first - of({3, 1, 2}, {6, 1, 2})).interval().high == Approx(0));
  CHECK((first - of({4, 5, 6}, {1, 2, 6})).interval().high > 5);
}

}  // namespace tw::test
