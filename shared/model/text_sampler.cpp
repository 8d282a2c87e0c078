#include "shared/model/text_sampler.hpp"

#include <algorithm>
#include <limits>

#include "shared/base/random.hpp"

namespace tw {
namespace {

// In the order of Model::inputs() and Model::outputs().
enum Input : std::uint8_t { kRow, kLastTile, kNoise, kHidden, kCell };
enum Answer : std::uint8_t { kTiles, kNextHidden, kNextCell };

/// Far more than rounding can add to a logit.
constexpr float kMargin = 1e-2F;

// While every level of a batch is nothing but empty rows, the lanes differ only in their noise. One lane
// then stands for all, with the noise that is worst for an empty tile: if its row is empty, so is theirs.
class TextSampler : public Sampler {
 public:
  TextSampler(const Model& model, const Request& request, std::int64_t first, int count)
      : game_(model.game),
        temperature_(request.temperature),
        call_(model, count),
        probe_(model, 1),
        probing_(count > 1),
        samples_(count, {{0, model.game.columns}, request.features}) {
    for (int lane = 0; lane < count; ++lane) randoms_.emplace_back(request.seed, first + lane);
  }

  Call* next() override {
    if (row_ > 0 && probing_ && !takeProbe()) return &call_;
    if (row_ > 0) readRow();
    if (row_ == game_.rows) return nullptr;
    askForRow();
    if (!probing_) return &call_;
    askProbe();
    return &probe_;
  }

  std::vector<Sample> samples() const override { return samples_; }

 private:
  void askForRow() {
    std::ranges::fill(call_.inputs[kRow].values, 0.F);
    std::ranges::fill(call_.inputs[kLastTile].values, 0.F);
    for (std::size_t lane = 0; lane < samples_.size(); ++lane) {
      const std::string& written = samples_[lane].level.tiles;
      call_.inputs[kRow].row(lane)[row_] = 1;
      call_.inputs[kLastTile].row(lane)[written.empty() ? 0 : game_.indexOf(written.back())] = 1;
      randoms_[lane].gumbel(call_.inputs[kNoise].row(lane), temperature_);
    }
    ++row_;
  }

  void askProbe() {
    for (const Input input : {kRow, kLastTile, kHidden, kCell})
      std::ranges::copy(call_.inputs[input].row(0), probe_.inputs[input].values.begin());
    const std::span worst = probe_.inputs[kNoise].row(0);
    const std::size_t tiles = game_.tiles.size();
    std::ranges::fill(worst, std::numeric_limits<float>::lowest());
    for (std::size_t lane = 0; lane < samples_.size(); ++lane) {
      const std::span noise = call_.inputs[kNoise].row(lane);
      for (std::size_t empty = 0; empty < worst.size(); empty += tiles) {
        worst[empty] = -kMargin;
        for (std::size_t other = empty + 1; other < empty + tiles; ++other)
          worst[other] = std::max(worst[other], noise[other] - noise[empty]);
      }
    }
  }

  /// Gives every lane the probe's answer, unless some lane's row may not be empty.
  bool takeProbe() {
    probing_ = std::ranges::all_of(probe_.outputs[kTiles].values, [](float tile) { return tile == 0; });
    for (std::size_t lane = 0; probing_ && lane < samples_.size(); ++lane) {
      for (const Answer answer : {kTiles, kNextHidden, kNextCell})
        std::ranges::copy(probe_.outputs[answer].values, call_.outputs[answer].row(lane).begin());
    }
    return probing_;
  }

  void readRow() {
    for (std::size_t lane = 0; lane < samples_.size(); ++lane) {
      Level& level = samples_[lane].level;
      for (const float tile : call_.outputs[kTiles].row(lane)) level.tiles += game_.tileAt(tile).symbol;
      ++level.rows;
    }
    call_.inputs[kHidden].values = call_.outputs[kNextHidden].values;
    call_.inputs[kCell].values = call_.outputs[kNextCell].values;
  }

  const Game& game_;
  float temperature_;
  Call call_;
  Call probe_;
  bool probing_;
  std::vector<Sample> samples_;
  std::vector<Random> randoms_;
  int row_ = 0;
};

}  // namespace

std::unique_ptr<Sampler> startTextSampler(const Model& model, const Request& request, std::int64_t first,
                                          int count) {
  return std::make_unique<TextSampler>(model, request, first, count);
}

}  // namespace tw
