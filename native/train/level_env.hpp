#pragma once

#include <map>

#include "native/train/ppo.hpp"
#include "native/train/training.hpp"
#include "shared/sim/camera.hpp"
#include "shared/sim/episode.hpp"

namespace tw {

/// Levels in the shared simulation, seen through its camera.
class LevelEnv : public VecEnv {
 public:
  LevelEnv(const Game& game, std::span<const LevelSource> sources)
      : game_(game), sources_(sources), camera_(game) {}

  void begin(int lane, Random& random) override {
    const LevelSource& source = pickByShare(sources_, random);
    episodes_.insert_or_assign(lane, Episode(game_, source.levels[random.below(std::ssize(source.levels))]));
  }

  void look(int lane, std::span<std::uint8_t> pixels) const override {
    const Episode& episode = episodes_.at(lane);
    camera_.shoot(episode.simulation().level(), episode.player(), pixels);
  }

  Outcome act(int lane, int action) override {
    Episode& episode = episodes_.at(lane);
    const float reward = episode.act(action);
    return {reward, episode.over()};
  }

 private:
  const Game& game_;
  std::span<const LevelSource> sources_;
  Camera camera_;
  std::map<int, Episode> episodes_;
};

}  // namespace tw
