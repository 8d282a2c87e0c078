#pragma once

#include "shared/base/random.hpp"
#include "shared/model/sampler.hpp"
#include "shared/planner/sight.hpp"

namespace tw {

/// One call a choice, with a lane of the batch for each level that is not finished.
std::unique_ptr<Sampler> startPlannerSampler(const Model& model, const Request& request, std::int64_t first,
                                             int count);

/// Writes a choice into a lane of a call, with no noise: -1 among the doubts for an option that is not
/// hinted, and in the noise what rules out the outputs that this choice has no option for.
void writeChoice(std::span<const Fact> facts, const Question& question, Call& call, int lane);
/// The same with the noise that makes the answer a sample.
void askForChoice(std::span<const Fact> facts, const Question& question, float temperature, Random& random,
                  Call& call, int lane);
/// Refuses an answer that is no option.
int readChoice(const Draft& draft, Call& call, int lane);

}  // namespace tw
