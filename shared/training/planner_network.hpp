// The planner's network: the facts' rows are summed, pass through a few layers, and give a logit for each
// option.
#pragma once

#include "shared/base/random.hpp"
#include "shared/planner/planner.hpp"
#include "shared/training/operations.hpp"

namespace tw {

class PlannerNetwork {
 public:
  PlannerNetwork(const Planner& planner, PlannerShape shape, Random random);

  std::vector<Parameter>& parameters() { return parameters_; }
  /// With the call's noise added.
  Node logits(Operations& operations, const Call& call) const;
  /// From Model::inputs() to Model::outputs().
  Node choice(Operations& operations, const Call& call) const {
    return operations.argmax(logits(operations, call));
  }
  /// Fills in a call's output.
  void run(Backend& backend, Call& call) const;

 private:
  std::vector<Parameter> parameters_;
};

/// How much a doubt lowers each option's logit. It has to grow far larger than any other weight.
constexpr std::string_view kTrust = "trust";

}  // namespace tw
