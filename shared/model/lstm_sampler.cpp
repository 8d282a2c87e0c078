#include "shared/model/lstm_sampler.hpp"

#include <algorithm>
#include <deque>

#include "shared/base/random.hpp"
#include "shared/model/constraints.hpp"

namespace tw {
namespace {

// In the order of Model::inputs() and Model::outputs().
enum Input : std::uint8_t { kGlobal, kLocal, kNoise, kHidden, kCell };
enum Answer : std::uint8_t { kTiles, kNextHidden, kNextCell };

constexpr int kColumnsPerBookmark = 4;
constexpr std::size_t kBookmarksKept = 16;

/// All that is needed to go on writing a level from some column.
struct Progress {
  DecoderState decoder;
  std::vector<float> hidden;
  std::vector<float> cell;
};

struct Lane {
  Progress now;
  Random random;
  int asked = 0;
  std::deque<Progress> bookmarks;
  int furthest = 0;
  int setbacks = 0;  // since the lane last got further than before
};

class LstmSampler : public Sampler {
 public:
  LstmSampler(const Model& model, const Request& request, std::int64_t first, int count)
      : model_(model),
        constraints_(model, request),
        temperature_(request.temperature),
        redrawsUntil_(redrawsFlaws(model.game, request) ? 4 * constraints_.columns() + 400 : 0),
        blank_{DecoderState(model, constraints_.columns()), std::vector<float>(model.card.lstm.memory),
               std::vector<float>(model.card.lstm.memory)},
        call_(model, count) {
    lanes_.reserve(count);
    for (std::int64_t number = first; number < first + count; ++number) {
      lanes_.push_back({blank_, Random(request.seed, number), constraints_.asked(number)});
    }
  }

  Call* next() override {
    bool unfinished = false;
    for (std::size_t i = 0; i < lanes_.size(); ++i) {
      if (calls_ > 0 && !lanes_[i].now.decoder.finished()) readColumn(i);
      if (lanes_[i].now.decoder.finished()) continue;
      askForColumn(i);
      unfinished = true;
    }
    ++calls_;
    return unfinished ? &call_ : nullptr;
  }

  std::vector<Sample> samples() const override {
    std::vector<Sample> all;
    all.reserve(lanes_.size());
    for (const Lane& lane : lanes_)
      all.push_back({lane.now.decoder.level(),
                     constraints_.takesAnyCount() ? std::nullopt : std::optional(lane.asked)});
    return all;
  }

 private:
  void askForColumn(std::size_t i) {
    Lane& lane = lanes_[i];
    const auto input = [&](Input which) { return call_.inputs[which].row(i); };
    std::ranges::fill(input(kGlobal), 0.F);
    std::ranges::fill(input(kLocal), 0.F);
    lane.now.decoder.observe(constraints_.conditioning(lane.now.decoder, lane.asked), input(kGlobal),
                             input(kLocal));
    lane.random.gumbel(input(kNoise), temperature_);
    constraints_.restrict(lane.now.decoder.written(), input(kNoise));
    std::ranges::copy(lane.now.hidden, input(kHidden).begin());
    std::ranges::copy(lane.now.cell, input(kCell).begin());
  }

  void readColumn(std::size_t i) {
    Lane& lane = lanes_[i];
    lane.now.decoder.append(call_.outputs[kTiles].row(i));
    std::ranges::copy(call_.outputs[kNextHidden].row(i), lane.now.hidden.begin());
    std::ranges::copy(call_.outputs[kNextCell].row(i), lane.now.cell.begin());
    if (calls_ >= redrawsUntil_) return;
    if (flawed(lane)) {
      goBack(lane);
      return;
    }
    const int written = lane.now.decoder.written();
    if (written % kColumnsPerBookmark != 0) return;
    if (written > lane.furthest) {
      lane.furthest = written;
      lane.setbacks = 0;
    }
    lane.bookmarks.push_back(lane.now);
    if (lane.bookmarks.size() > kBookmarksKept) lane.bookmarks.pop_front();
  }

  bool flawed(const Lane& lane) const {
    const DecoderState& decoder = lane.now.decoder;
    const int column = decoder.written() - 1;
    const bool miscounted =
        decoder.features() > lane.asked || (decoder.finished() && decoder.features() < lane.asked);
    return decoder.doomed() || (miscounted && !constraints_.takesAnyCount()) ||
           !isWellFormed(model_.game, model_.card.pairs, decoder.level(), {column, column});
  }

  /// The more often a stretch fails, the earlier its cause is likely to lie.
  void goBack(Lane& lane) const {
    for (int drop = lane.random.below(2 + lane.setbacks++ / 2); drop > 0 && !lane.bookmarks.empty(); --drop) {
      lane.bookmarks.pop_back();
    }
    lane.now = lane.bookmarks.empty() ? blank_ : lane.bookmarks.back();
    if (lane.bookmarks.empty()) lane.furthest = lane.setbacks = 0;
  }

  const Model& model_;
  Constraints constraints_;
  float temperature_;
  int redrawsUntil_;  // after so many calls, lanes finish as they are and are judged as failures
  Progress blank_;
  Call call_;
  std::vector<Lane> lanes_;
  int calls_ = 0;
};

}  // namespace

std::unique_ptr<Sampler> startLstmSampler(const Model& model, const Request& request, std::int64_t first,
                                          int count) {
  return std::make_unique<LstmSampler>(model, request, first, count);
}

}  // namespace tw
