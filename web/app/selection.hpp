#pragma once

#include "shared/score/variety.hpp"
#include "web/app/sample_cache.hpp"

namespace tw {

/// The samples that pass a gallery's filters, in its order. It holds their numbers only.
class Selection {
 public:
  /// A model has no last level, so sorting takes this many of its first samples.
  static constexpr int kSorted = 1000;

  /// Starts again if the samples or the filters have changed, and then returns true.
  bool follow(const std::shared_ptr<SampleCache>& cache, const Filter& filter);
  /// Looks further, until `count` levels are known or more must first be sampled.
  void extend(int count);
  /// The first levels shown; nothing while they are being sampled.
  std::optional<Samples> gather(int count);

  const std::vector<int>& numbers() const { return numbers_; }
  bool ended() const { return ended_; }
  /// The samples that have been sorted so far. They show in their order while more arrive.
  int sorted() const { return sorted_ ? scanned_ : 0; }
  /// Why a model's levels came to an end.
  const std::string& gaveUp() const { return gaveUp_; }

 private:
  bool passes(const Judged& level) const;
  /// Whether a level that passes is unlike all so far. If so, it is one of them from now on.
  bool admits(const Judged& level);
  void sort();

  std::shared_ptr<SampleCache> cache_;
  Filter filter_;
  std::optional<int> ranged_;  // the filter's measures, by their places in the game
  std::optional<int> sorted_;
  std::optional<RejectionFilter> rejection_;
  std::optional<VariedSet> varied_;
  std::shared_ptr<Judge> judge_;  // that traces their solutions
  std::vector<int> numbers_;
  int scanned_ = 0;
  bool ended_ = false;
  std::string gaveUp_;
  Samples gathered_;  // over many updates, since the samples forget early levels
};

}  // namespace tw
