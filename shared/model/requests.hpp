// What each sample of a request is asked to be, and the values that a planner is told for it.
#pragma once

#include "shared/base/random.hpp"
#include "shared/model/sampler.hpp"
#include "shared/planner/planner.hpp"

namespace tw {

/// The values that it makes sense to ask a generator for: those of its corpus, or the ranges of search.
Targets extentsOf(const Card& card);

/// It must not outlive the model.
Planner plannerOf(const Model& model);

/// With the recipe's limits on the other measures, which a game's generated levels keep to.
Targets withUsualLimits(const Model& model, Targets targets);

/// The values of a measure along a level, evenly spaced from its beginning to its end.
struct Curve {
  int measure = 0;
  std::vector<double> values;

  /// `share` is from 0 to 1.
  double at(double share) const;
};

class Requests {
 public:
  /// Refuses targets or a curve that the game has no measure for.
  Requests(const Model& model, const Request& request);

  /// Of sample `number`, without Request::features.
  Targets targetsOf(std::int64_t number) const;
  const std::optional<Curve>& curve() const { return curve_; }

 private:
  const Model* model_;
  std::uint32_t seed_;
  bool countAsked_;
  bool limited_;                 // by the recipe, whose limits are for whole levels of the game's size
  std::vector<Targets> inTurn_;  // empty for random requests
  std::optional<Curve> curve_;
};

/// The values of a planner's targets in the levels of its corpus. What a request leaves out is taken from a
/// level that is like it, so that the values go together.
class CorpusValues {
 public:
  explicit CorpusValues(const Model& model);

  int count() const {
    return static_cast<int>(model_->card.corpusValues.size() / model_->card.targets.size());
  }
  std::span<const float> of(int level) const;
  /// Targets for all of them.
  Targets around(std::span<const float> values) const;
  /// A value for each of the card's targets, as near to these targets as the corpus goes.
  std::vector<float> draw(const Targets& targets, Random& random);

 private:
  /// Those of the card's targets, by their places there, and narrowed so that a near miss is still a hit.
  Targets aimsFor(const Targets& targets) const;
  std::vector<int> levelsNear(const Targets& aims) const;

  const Model* model_;
  Targets extents_;
  std::vector<std::pair<Targets, std::vector<int>>> near_;  // for some aims so far
};

}  // namespace tw
