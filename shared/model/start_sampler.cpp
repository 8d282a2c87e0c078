#include "shared/judge/targets.hpp"
#include "shared/model/gan_sampler.hpp"
#include "shared/model/lstm_sampler.hpp"
#include "shared/model/planner_sampler.hpp"
#include "shared/model/requests.hpp"
#include "shared/model/search_sampler.hpp"
#include "shared/model/text_sampler.hpp"

namespace tw {
namespace {

std::unique_ptr<Sampler> startByOutput(const Model& model, const Request& request, std::int64_t first,
                                       int count) {
  const Output output = model.card.output();
  const auto start = output == Output::kLevel     ? startGanSampler
                     : output == Output::kRow     ? startTextSampler
                     : output == Output::kChoice  ? startPlannerSampler
                     : output == Output::kNothing ? startSearchSampler
                                                  : startLstmSampler;
  return start(model, request, first, count);
}

/// For a network that takes the count at most. Its samples carry their other targets, to be judged by them.
class WithTargets : public Sampler {
 public:
  WithTargets(const Model& model, Request request, std::int64_t first, int count)
      : game_(model.game),
        requests_(model, request),
        first_(first),
        countAsked_(request.features.has_value()) {
    const Targets targets = requests_.targetsOf(0);
    const Limit* feature = targetFor(targets, game_.featureIndex);
    if (feature != nullptr && feature->least == feature->most &&
        feature->most <= game_.rows * columnsOf(game_, request) &&
        request.asks.find(';') == std::string::npos)
      request.features = static_cast<int>(feature->least);
    sampler_ = startByOutput(model, request, first, count);
  }

  Call* next() override { return sampler_->next(); }
  std::vector<Sample> samples() const override {
    std::vector<Sample> all = sampler_->samples();
    for (std::int64_t i = 0; i < std::ssize(all); ++i) {
      all[i].targets = toText(game_, requests_.targetsOf(first_ + i));
      if (!countAsked_) all[i].asked.reset();
    }
    return all;
  }

 private:
  const Game& game_;
  Requests requests_;
  std::int64_t first_;
  bool countAsked_;
  std::unique_ptr<Sampler> sampler_;
};

}  // namespace

std::unique_ptr<Sampler> startSampler(const Model& model, const Request& request, std::int64_t first,
                                      int count) {
  checkRequest(model, request);
  if (request.asks.empty() || model.card.can().measures) return startByOutput(model, request, first, count);
  return std::make_unique<WithTargets>(model, request, first, count);
}

}  // namespace tw
