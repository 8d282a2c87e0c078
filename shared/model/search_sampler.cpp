#include "shared/model/search_sampler.hpp"

#include "shared/corpus/level_search.hpp"
#include "shared/judge/targets.hpp"
#include "shared/model/requests.hpp"

namespace tw {
namespace {

class SearchSampler : public Sampler {
 public:
  SearchSampler(const Model& model, const Request& request, std::int64_t first, int count) {
    const auto& [game, card] = model;
    const LevelSearch search(game, card.search, card.examples, "example.lvl");
    const Requests requests(model, request);
    for (std::int64_t number = first; number < first + count; ++number) {
      Targets targets = requests.targetsOf(number);
      Sample& sample =
          samples_.emplace_back(Sample{.asked = request.features, .targets = toText(game, targets)});
      if (request.features)
        targets.push_back({game.featureIndex, 1.0 * *request.features, 1.0 * *request.features});
      SearchedLevel found = search.find(targets, Random(request.seed, number));
      sample.level = std::move(found.level);
      judgeCalls_ += found.judgeCalls;
    }
  }

  Call* next() override { return nullptr; }
  std::vector<Sample> samples() const override { return samples_; }
  std::int64_t judgeCalls() const override { return judgeCalls_; }

 private:
  std::vector<Sample> samples_;
  std::int64_t judgeCalls_ = 0;
};

}  // namespace

std::unique_ptr<Sampler> startSearchSampler(const Model& model, const Request& request, std::int64_t first,
                                            int count) {
  return std::make_unique<SearchSampler>(model, request, first, count);
}

}  // namespace tw
