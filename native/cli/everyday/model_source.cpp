#include <algorithm>
#include <cmath>
#include <deque>
#include <utility>

#include "native/cli/everyday/level_source.hpp"
#include "native/io/parallel.hpp"
#include "native/onnx/runtime.hpp"
#include "shared/judge/targets.hpp"

namespace tw {
namespace {

/// Usable samples in a row that may be off target: fewer where each is large, or has its flaws redrawn.
int patienceFor(const Game& game, const Request& request) {
  return redrawsFlaws(game, request) ? 100 : std::min(5000, 2'500'000 / (game.rows * game.columns));
}

/// `score` measures against a game's own corpus unless it is told of another.
std::string noteFor(const ModelFile& file) {
  const Path shipped = assetsFolder() / "models" / file.model.game.name / (file.model.card.id() + ".onnx");
  const bool builtIn = std::filesystem::exists(shipped) && readFile(shipped, kMaxModelBytes) == file.bytes;
  return builtIn ? "" : corpusLine(file.model);
}

/// A network takes only the feature count. Other targets are met by discarding samples.
class ModelSource : public LevelSource {
 public:
  explicit ModelSource(ModelFile file)
      : note_(noteFor(file)), generator_(std::move(file)), assess_(game(), generator_.model().card.pairs) {}

  const Game& game() const final { return generator_.model().game; }

  std::string fill(const Request& request, std::span<const Order> orders, const Receiver& receive) override {
    for (const Order& order : orders) owed_ += order.count;
    for (const Order& order : orders) {
      Request asked = request;
      Targets rest = order.targets;
      if (const Limit* count = targetFor(rest, game().featureIndex);
          count != nullptr && count->least == count->most && count->most <= kMaxRows * kMaxRequestColumns) {
        asked.features = static_cast<int>(count->least);
        rest.erase(rest.begin() + (count - rest.data()));
      }
      if (request.raw && !rest.empty()) {
        refuse(order.place, ": a model takes only one count of ", game().feature().name,
               "; other targets are met by discarding samples, which --raw does not do");
      }
      if (asked != request_) ahead_.clear();
      request_ = std::move(asked);
      for (int i = 0; i < order.count; ++i, ++kept_, --owed_) {
        const std::int64_t alike = request_ == request ? owed_ : order.count - i;
        receive(nextOnTarget(rest, order.place, alike), std::exchange(note_, {}));
      }
    }
    return counted(sampled_, "sample");
  }

 private:
  Sample nextOnTarget(const Targets& targets, std::string_view place, std::int64_t wanted) {
    const int patience = patienceFor(game(), request_);
    RejectionFilter rejection(game(), request_);
    Measurements nearest;
    double leastMiss = HUGE_VAL;
    for (int missed = 0; missed < patience;) {
      Sample sample = next(wanted);
      if (request_.raw) return sample;
      if (!rejection.keeps(assess_(sample))) continue;
      if (targets.empty()) return sample;
      Measurements measures = assess_.judge().measure(sample.level);
      const double miss = missOf(game(), targets, measures);
      if (miss == 0) return sample;
      if (miss < leastMiss) std::tie(leastMiss, nearest) = std::pair(miss, std::move(measures));
      ++missed;
    }
    refuse(place, ": ", describeMiss(game(), targets, counted(patience, "usable sample"), nearest));
  }

  /// Samples enough for `wanted` levels at the rate so far, in bounded memory.
  Sample next(std::int64_t wanted) {
    if (ahead_.empty()) {
      const double needed = std::ceil(static_cast<double>(wanted) * static_cast<double>(sampled_ + 1) /
                                      static_cast<double>(kept_ + 1));
      const double most = 4.0 * batchSize(game(), request_) * coreCount();
      std::ranges::move(generator_.generate(request_, sampled_, static_cast<int>(std::min(needed, most))),
                        std::back_inserter(ahead_));
    }
    Sample sample = std::move(ahead_.front());
    ahead_.pop_front();
    ++sampled_;
    return sample;
  }

  std::string note_;
  Generator generator_;
  Assessor assess_;
  Request request_;
  std::deque<Sample> ahead_;  // of that request, from number `sampled_`
  std::int64_t sampled_ = 0;
  std::int64_t kept_ = 0;
  std::int64_t owed_ = 0;
};

}  // namespace

std::unique_ptr<LevelSource> modelSource(const Path& model) {
  return std::make_unique<ModelSource>(ModelFile(model));
}

}  // namespace tw
