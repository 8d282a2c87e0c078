#include "native/cli/everyday/orders.hpp"

#include <deque>

#include "native/io/parallel.hpp"
#include "shared/score/variety.hpp"

namespace tw {
namespace {

/// The samples of different requests are numbered this far apart, so that they have different noise.
constexpr std::int64_t kStreamLength = std::int64_t{1} << 32;
/// The usable samples that are tried for a varied level before the least alike is taken. Once that has
/// happened it will happen again, so fewer are tried each time.
constexpr int kMostCandidates = 300;
constexpr int kFewestCandidates = 12;

/// The samples of one request, in order.
class Stream {
 public:
  Stream(const Generator& generator, Request request, std::int64_t first)
      : generator_(&generator), request_(std::move(request)), next_(first) {}

  const Request& request() const { return request_; }

  /// Samples enough for the levels that are owed, at so many samples a level, in bounded memory.
  Sample next(double samplesPerLevel) {
    if (ahead_.empty()) {
      const double most = 4.0 * batchSize(generator_->model(), request_) * coreCount();
      const double needed =
          std::max(static_cast<double>(owed) * samplesPerLevel, static_cast<double>(sinceKept));
      const int count = static_cast<int>(std::ceil(std::min(needed, most)));
      std::ranges::move(generator_->generate(request_, next_, count), std::back_inserter(ahead_));
      next_ += count;
    }
    Sample sample = std::move(ahead_.front());
    ahead_.pop_front();
    ++sinceKept;
    return sample;
  }

  std::int64_t owed = 0;
  std::int64_t sinceKept = 0;

 private:
  const Generator* generator_;
  Request request_;
  std::int64_t next_;
  std::deque<Sample> ahead_;
};

class Filler {
 public:
  explicit Filler(const Generator& generator)
      : model_(generator.model()), assess_(model_.game, model_.card.pairs), varied_(model_.game) {}

  Sample next(Stream& stream, bool varied) {
    Sample sample = varied ? nextVaried(stream) : nextUsable(stream);
    ++kept_;
    --stream.owed;
    stream.sinceKept = 0;
    return sample;
  }

  Effort effort;

 private:
  Sample nextUsable(Stream& stream) {
    for (RejectionFilter rejection(model_, stream.request());;) {
      Sample sample = stream.next(static_cast<double>(effort.samples + 1) / static_cast<double>(kept_ + 1));
      ++effort.samples;
      if (stream.request().raw) return sample;
      ++effort.judgeCalls;
      if (rejection.keeps(sample, assess_(sample))) return sample;
    }
  }

  Sample nextVaried(Stream& stream) {
    Sample best;
    VariedSet::Member member;
    int fewest = INT_MAX;
    for (int tried = 0; tried < patience_ && fewest > 0; ++tried) {
      Sample sample = nextUsable(stream);
      VariedSet::Member candidate{sample.level, spell(model_.game, sample.level, assess_.judge().solution())};
      if (const int alike = varied_.countAlike(candidate, fewest); alike < fewest)
        std::tie(fewest, best, member) = std::tuple(alike, std::move(sample), std::move(candidate));
    }
    varied_.add(std::move(member));
    if (fewest == 0) return best;
    ++effort.alike;
    patience_ = std::max(kFewestCandidates, patience_ / 2);
    return best;
  }

  const Model& model_;
  Assessor assess_;
  VariedSet varied_;
  int patience_ = kMostCandidates;
  std::int64_t kept_ = 0;
};

}  // namespace

Effort fillOrders(const Generator& generator, const Request& request, std::span<const Order> orders,
                  bool varied, const std::function<void(const Sample&)>& receive) {
  std::map<std::string, Stream> streams;
  for (const Order& order : orders) {
    Request asked = request;
    asked.asks = order.asks;
    streams.try_emplace(order.asks, generator, std::move(asked), kStreamLength * std::ssize(streams))
        .first->second.owed += order.count;
  }
  Filler filler(generator);
  for (const Order& order : orders) {
    Stream& stream = streams.at(order.asks);
    for (int i = 0; i < order.count; ++i) {
      try {
        receive(filler.next(stream, varied));
      } catch (const InputError& error) {
        if (order.place.empty()) throw;
        refuse(order.place, ": ", error.what());
      }
    }
    if (stream.owed == 0) streams.erase(order.asks);
  }
  filler.effort.judgeCalls += generator.judgeCalls();
  return filler.effort;
}

}  // namespace tw
