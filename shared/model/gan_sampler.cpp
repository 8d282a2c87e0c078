#include "shared/model/gan_sampler.hpp"

#include <algorithm>

#include "shared/base/random.hpp"

namespace tw {
namespace {

class GanSampler : public Sampler {
 public:
  GanSampler(const Model& model, const Request& request, std::int64_t first, int count)
      : game_(model.game),
        asked_(request.features ? request.features : model.card.features),
        call_(model, count) {
    for (int lane = 0; lane < count; ++lane) {
      std::ranges::copy(latentOf(request, first + lane), call_.inputs[0].row(lane).begin());
      if (!model.card.can().targets) continue;
      const int inTurn = model.card.classes[(first + lane) % std::ssize(model.card.classes)];
      writeLabel(model.card, asked_.value_or(inTurn), false, call_.inputs[1].row(lane));
    }
  }

  Call* next() override { return std::exchange(called_, true) ? nullptr : &call_; }

  std::vector<Sample> samples() const override {
    std::vector<Sample> all(call_.batch, {Level::filled(game_.rows, game_.columns, game_.empty()), asked_});
    auto tile = call_.outputs[0].values.begin();
    for (Sample& sample : all) {
      for (char& symbol : sample.level.tiles) symbol = game_.tileAt(*tile++).symbol;
    }
    return all;
  }

 private:
  const Game& game_;
  std::optional<int> asked_;
  Call call_;
  bool called_ = false;
};

}  // namespace

std::unique_ptr<Sampler> startGanSampler(const Model& model, const Request& request, std::int64_t first,
                                         int count) {
  return std::make_unique<GanSampler>(model, request, first, count);
}

std::vector<float> latentOf(const Request& request, std::int64_t number) {
  if (!request.latent.empty()) return request.latent;
  std::vector<float> latent(kLatentSize);
  Random random(request.seed, number);
  for (float& value : latent) value = request.temperature * random.normal();
  return latent;
}

void writeLabel(const Card& card, int features, bool negative, std::span<float> label) {
  std::ranges::transform(card.classes, label.begin(),
                         [&](int count) { return count == features ? 1.F : 0.F; });
  label.back() = negative ? 1 : 0;
}

}  // namespace tw
