// A planner first learns the choices that would have made its corpus, by maximum likelihood. It then goes on
// doing so while it also learns from its own failures.
#pragma once

#include "shared/model/requests.hpp"
#include "shared/score/reference.hpp"
#include "shared/training/adam.hpp"
#include "shared/training/choices.hpp"
#include "shared/training/planner_network.hpp"

namespace tw {

/// In a game with crates most samples miss their path, and learning from those makes a planner worse.
inline const char* usualNegatives(const Game& game) { return game.win.cover ? "none" : "own"; }

class PlannerTraining {
 public:
  /// The work of a step is split in so many parts whatever the cores, so that they do not change the result.
  static constexpr int kShards = 2;

  /// The model's card holds the settings. It and the corpus must outlive this.
  PlannerTraining(const Model& model, const Reference& corpus,
                  const std::function<std::unique_ptr<Backend>()>& makeBackend, Parallel parallel);

  /// Depends only on state() and its arguments. Returns a few words on how it is going.
  std::string step(int number, Random& random);
  std::vector<std::span<float>> state();
  const PlannerNetwork& network() const { return network_; }
  void run(Call& call) { network_.run(*shards_.front().backend, call); }

 private:
  /// A sample, and by how much it did worse than others with the same request.
  struct Rollout {
    Choices choices;
    float regret = 0;
  };
  struct Shard {
    std::unique_ptr<Backend> backend;
    Call call;
    Assessor assess;
    std::vector<std::vector<float>> gradients;
    std::vector<Rollout> rollouts;
    Rate onTarget;
    double surprise = 0;
  };

  void rollOut(Shard& shard, Random random) const;
  float costOf(Shard& shard, const Level& level, std::span<const float> values) const;
  void differentiate(Shard& shard, int update, Random random) const;
  void update(int number);

  const Model& model_;
  const Reference& corpus_;
  Parallel parallel_;
  Planner planner_;
  PlannerNetwork network_;
  std::vector<Adam> optimisers_;
  Demonstrations demonstrations_;
  std::vector<Shard> shards_;
};

}  // namespace tw
