#include "native/train/ppo.hpp"

#include <ATen/Parallel.h>

#include <algorithm>

#include "shared/sim/camera.hpp"
#include "tests/support/games.hpp"

namespace tw::test {
namespace {

/// The top or the bottom of the picture is lit. The action of the same number pays, but a decision later.
class Lamp : public VecEnv {
 public:
  void begin(int lane, Random& random) override { lanes_[lane] = {random.below(2)}; }
  void look(int lane, std::span<std::uint8_t> pixels) const override {
    std::ranges::fill(pixels, 0);
    const Lane& now = lanes_.at(lane);
    if (!now.chosen) std::ranges::fill(pixels.subspan(now.lit * kCameraPixels / 2, kCameraPixels / 2), 200);
  }
  Outcome act(int lane, int action) override {
    Lane& now = lanes_[lane];
    if (!now.chosen) {
      now.chosen = action;
      return {};
    }
    right.add(now.chosen == now.lit);
    return {now.chosen == now.lit ? 1.F : 0.F, true};
  }

  Rate right;

 private:
  struct Lane {
    int lit = 0;
    std::optional<int> chosen;
  };
  std::map<int, Lane> lanes_;
};

}  // namespace

TEST_CASE("advantages follow their definition, lane by lane, and stop at an episode's end") {
  const std::vector<VecEnv::Outcome> outcomes{{1}, {0}, {2, true}, {0}, {4}, {8}};
  const std::vector<float> values{1, 0, 1, 0, 2, 0, 6, 0};
  const auto advantages = [&](float lambda) {
    return advantagesOf(outcomes, values, {.lanes = 2, .discount = 0.5F, .lambda = lambda});
  };
  // With lambda 0 they are one step's surprise; with 1, the discounted return less the value.
  CHECK(advantages(0) == std::vector<float>{0.5, 0, 1, 0, 5, 8});
  CHECK(advantages(1) == std::vector<float>{1, 2, 1, 4, 5, 8});
  CHECK(advantages(0.5F) == std::vector<float>{0.75, 0.5, 1, 2, 5, 8});
}

TEST_CASE("PPO learns a toy task with a delayed reward") {
  at::set_num_threads(1);
  const Model model{hills(), {.family = Family::kAgent, .seed = 1}};
  Lamp lamp;
  const PpoSettings settings{.updates = 24, .lanes = 32, .horizon = 8, .minibatch = 64};
  const auto trainer = makePpoTrainer(model, lamp, settings, {});
  for (int update = 0; update < settings.updates; ++update) {
    Random random(1, update);
    lamp.right = {};
    trainer->step(update, random);
    if (update == 0) CHECK(lamp.right.share() < 0.3);
  }
  CHECK(lamp.right.share() > 0.9);
}

}  // namespace tw::test
