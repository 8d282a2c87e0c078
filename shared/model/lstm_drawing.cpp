#include "shared/model/lstm_drawing.hpp"

#include <algorithm>
#include <deque>

#include "shared/base/random.hpp"
#include "shared/model/course.hpp"

namespace tw {
namespace {

// In the order of Model::inputs() and Model::outputs().
enum Input : std::uint8_t { kSummary, kSight, kNoise, kHidden, kCell };
enum Answer : std::uint8_t { kTiles, kNextHidden, kNextCell };

constexpr int kColumnsPerBookmark = 4;
constexpr std::size_t kBookmarksKept = 16;

/// All that is needed to go on writing a level from some column.
struct Progress {
  Draft draft;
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

class LstmDrawing : public Drawing {
 public:
  LstmDrawing(const Model& model, const Request& request, std::int64_t first, int count)
      : model_(model),
        course_(model, request),
        temperature_(request.temperature),
        redrawsUntil_(redrawsFlaws(model.game, request) ? 4 * course_.columns() + 400 : 0),
        blank_{Draft(model.game, course_.columns()), std::vector<float>(model.game.lstm.memory),
               std::vector<float>(model.game.lstm.memory)},
        call_(model, count) {
    lanes_.reserve(count);
    for (std::int64_t number = first; number < first + count; ++number) {
      lanes_.push_back({blank_, Random(request.seed, number), course_.asked(number)});
    }
  }

  Call* next() override {
    bool unfinished = false;
    for (std::size_t i = 0; i < lanes_.size(); ++i) {
      if (calls_ > 0 && !lanes_[i].now.draft.finished()) readColumn(i);
      if (lanes_[i].now.draft.finished()) continue;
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
      all.push_back(
          {lane.now.draft.level(), course_.takesAnyCount() ? std::nullopt : std::optional(lane.asked)});
    return all;
  }

 private:
  void askForColumn(std::size_t i) {
    Lane& lane = lanes_[i];
    const auto input = [&](Input which) { return call_.inputs[which].row(i); };
    std::ranges::fill(input(kSummary), 0.F);
    std::ranges::fill(input(kSight), 0.F);
    lane.now.draft.observe(course_.cue(lane.now.draft, lane.asked), input(kSummary), input(kSight));
    lane.random.gumbel(input(kNoise), temperature_);
    course_.restrict(lane.now.draft.written(), input(kNoise));
    std::ranges::copy(lane.now.hidden, input(kHidden).begin());
    std::ranges::copy(lane.now.cell, input(kCell).begin());
  }

  void readColumn(std::size_t i) {
    Lane& lane = lanes_[i];
    lane.now.draft.append(call_.outputs[kTiles].row(i));
    std::ranges::copy(call_.outputs[kNextHidden].row(i), lane.now.hidden.begin());
    std::ranges::copy(call_.outputs[kNextCell].row(i), lane.now.cell.begin());
    if (calls_ >= redrawsUntil_) return;
    if (flawed(lane)) {
      goBack(lane);
      return;
    }
    const int written = lane.now.draft.written();
    if (written % kColumnsPerBookmark != 0) return;
    if (written > lane.furthest) {
      lane.furthest = written;
      lane.setbacks = 0;
    }
    lane.bookmarks.push_back(lane.now);
    if (lane.bookmarks.size() > kBookmarksKept) lane.bookmarks.pop_front();
  }

  bool flawed(const Lane& lane) const {
    const Draft& draft = lane.now.draft;
    const int column = draft.written() - 1;
    const bool miscounted =
        draft.features() > lane.asked || (draft.finished() && draft.features() < lane.asked);
    return draft.doomed() || (miscounted && !course_.takesAnyCount()) ||
           !isWellFormed(model_.game, model_.card.pairs, draft.level(), {column, column});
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
  Course course_;
  float temperature_;
  int redrawsUntil_;  // after so many calls, lanes finish as they are and are judged as failures
  Progress blank_;
  Call call_;
  std::vector<Lane> lanes_;
  int calls_ = 0;
};

}  // namespace

std::unique_ptr<Drawing> startLstmDrawing(const Model& model, const Request& request, std::int64_t first,
                                          int count) {
  return std::make_unique<LstmDrawing>(model, request, first, count);
}

}  // namespace tw
