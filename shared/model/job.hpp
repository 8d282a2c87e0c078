// What the page asks of the Worker that runs its models.
#pragma once

#include <variant>

#include "shared/model/sampler.hpp"

namespace tw {

/// Its answer is level text.
struct SamplingJob {
  Request request;
  int first = 0;
  int count = 0;

  bool operator==(const SamplingJob&) const = default;
};

/// An agent's run. Its answer is for parseRecordings.
struct EpisodeJob {
  Level level;
  std::uint32_t seed = 0;
  int episode = 0;

  bool operator==(const EpisodeJob&) const = default;
};

using Job = std::variant<SamplingJob, EpisodeJob>;

/// As JSON, in which a part of a request that has its default may be left out.
std::string toMessage(const Job& job);
Job parseJob(std::string_view message);
std::unique_ptr<InferenceTask> startJob(const Model& model, const Job& job);

}  // namespace tw
