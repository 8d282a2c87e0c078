#include "shared/model/text_drawing.hpp"

#include <algorithm>

#include "shared/base/random.hpp"

namespace tw {
namespace {

// In the order of Model::inputs() and Model::outputs().
enum Input : std::uint8_t { kRow, kLastTile, kNoise, kHidden, kCell };
enum Answer : std::uint8_t { kTiles, kNextHidden, kNextCell };

class TextDrawing : public Drawing {
 public:
  TextDrawing(const Model& model, const Request& request, std::int64_t first, int count)
      : game_(model.game),
        temperature_(request.temperature),
        call_(model, count),
        samples_(count, {{0, model.game.columns}, request.features}) {
    for (int lane = 0; lane < count; ++lane) randoms_.emplace_back(request.seed, first + lane);
  }

  Call* next() override {
    if (row_ > 0) readRow();
    if (row_ == game_.rows) return nullptr;
    std::ranges::fill(call_.inputs[kRow].values, 0.F);
    std::ranges::fill(call_.inputs[kLastTile].values, 0.F);
    for (std::size_t lane = 0; lane < samples_.size(); ++lane) {
      const std::string& written = samples_[lane].level.tiles;
      call_.inputs[kRow].row(lane)[row_] = 1;
      call_.inputs[kLastTile].row(lane)[written.empty() ? 0 : game_.indexOf(written.back())] = 1;
      randoms_[lane].gumbel(call_.inputs[kNoise].row(lane), temperature_);
    }
    ++row_;
    return &call_;
  }

  std::vector<Sample> samples() const override { return samples_; }

 private:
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
  std::vector<Sample> samples_;
  std::vector<Random> randoms_;
  int row_ = 0;
};

}  // namespace

std::unique_ptr<Drawing> startTextDrawing(const Model& model, const Request& request, std::int64_t first,
                                          int count) {
  return std::make_unique<TextDrawing>(model, request, first, count);
}

}  // namespace tw
