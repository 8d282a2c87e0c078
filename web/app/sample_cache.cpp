#include "web/app/sample_cache.hpp"

#include <algorithm>

#include "shared/judge/measures.hpp"

namespace tw {
namespace {

constexpr int kPageSize = 8;
constexpr int kFirstJobPages = 3;  // a screenful, soon
constexpr std::size_t kJobsAtOnce = 5;
constexpr std::size_t kTilesKept = 2000000;
constexpr int kSlowPagesAtOnce = 2;

Targets measuresOf(const Game& game, bool thorough) {
  Targets wanted;
  for (int i = 0; i < std::ssize(game.measures); ++i) {
    if (thorough || !isSlow(game.measures[i])) wanted.push_back({i});
  }
  return wanted;
}

}  // namespace

SampleCache::SampleCache(Host& host, std::shared_ptr<const Game> game, ModelEntry entry, Model model,
                         Request request, bool thorough)
    : host_(&host),
      game_(std::move(game)),
      pairs_(model.card.pairs),
      assess_(*game_, pairs_),
      measured_(measuresOf(*game_, thorough)),
      allowance_(INT_MAX),
      entry_(std::move(entry)),
      model_(std::move(model)),
      request_(std::move(request)),
      awaitingFirstSamples_(isPrepared(entry_, request_)) {
  checkRequest(*model_, request_);
}

bool SampleCache::isPrepared(const ModelEntry& entry, const Request& request) {
  Request frontPage = AppState().request;
  frontPage.raw = request.raw;
  return entry.firstSamples.exists() && request == frontPage;
}

SampleCache::SampleCache(std::shared_ptr<const Game> game, const PairRules& pairs,
                         std::shared_ptr<const Samples> samples, bool thorough)
    : game_(std::move(game)),
      pairs_(pairs),
      assess_(*game_, pairs_),
      measured_(measuresOf(*game_, thorough)),
      allowance_(thorough ? kSlowPagesAtOnce : INT_MAX),
      list_(std::move(samples)) {}

int SampleCache::batch() const { return model_ ? batchSize(*model_, request_) : kPageSize; }

int SampleCache::atMost(int count) const {
  return model_ ? count : std::min(count, static_cast<int>(list_->size()));
}

void SampleCache::store(int firstPage, std::span<const Sample> samples) {
  for (int i = 0; i < std::ssize(samples); ++i) {
    const Sample& sample = samples[i];
    CachedPage& cached = pages_[firstPage + i / kPageSize];
    cached.lastUsed = updates_;
    cached.levels.push_back(judged(assess_, sample, measured_));
    work_ += assess_.judge().work();
    if (firstPage * kPageSize + i == rates_.usable.count) rates_.add(cached.levels.back().assessment);
  }
}

void SampleCache::update() {
  const std::size_t tilesPerPage =
      static_cast<std::size_t>(kPageSize) * rowsOf(*game_, request_) * columnsOf(*game_, request_);
  if (pages_.size() * tilesPerPage > kTilesKept) {
    std::erase_if(pages_, [&](const auto& page) { return page.second.lastUsed < updates_ - 1; });
  }
  ++updates_;
  allowance_ = std::max(allowance_, kSlowPagesAtOnce);
  behind_ = false;
  takeIn();
}

void SampleCache::takeIn() {
  if (awaitingFirstSamples_) {
    Wait wait;
    const auto first = entry_.firstSamples.get(wait);
    if (first != nullptr) store(0, *first);
    awaitingFirstSamples_ = first == nullptr && wait.error.empty();
  }
  for (; !jobs_.empty() && jobs_.front().reply->status != Reply::Status::kWaiting; jobs_.pop_front()) {
    const auto& [reply, pages] = jobs_.front();
    if (reply->status == Reply::Status::kFailed) {
      error_ = reply->content;
    } else {
      store(pages.first, readSamples(reply->content, game_->alphabet(), "the sampler"));
    }
  }
}

bool SampleCache::comingOrHere(int page) const {
  return pages_.contains(page) ||
         std::ranges::any_of(jobs_, [&](const Pending& job) { return job.pages.contains(page); });
}

void SampleCache::ask(int page, int end) {
  if (!model_ || awaitingFirstSamples_ || !error_.empty() || jobs_.size() >= kJobsAtOnce) return;
  const int usual = batch() / kPageSize;
  const int most = page == 0 ? std::min(kFirstJobPages, usual) : usual;
  int count = 0;
  while (count < std::min(most, end - page) && !comingOrHere(page + count)) ++count;
  if (count == 0) return;
  const auto loaded = entry_.file.get(forFile_.emplace());
  if (!loaded) return;
  forFile_.reset();
  const SamplingJob job{request_, page * kPageSize, count * kPageSize};
  jobs_.push_back({host_->run(entry_.hash, loaded->onnx, job), {page, page + count - 1}});
}

const Judged* SampleCache::at(int number) {
  if (number < std::ssize(head_)) return &head_[number];
  if (atMost(number + 1) <= number) return nullptr;
  const int page = number / kPageSize;
  if (!model_ && !pages_.contains(page)) {
    behind_ = allowance_ == 0;
    if (behind_) return nullptr;
    --allowance_;
    const int first = page * kPageSize;
    store(page, list().subspan(first, atMost(first + kPageSize) - first));
  }
  const auto found = pages_.find(page);
  if (found == pages_.end()) {
    ask(page);
    return nullptr;
  }
  found->second.lastUsed = updates_;
  return &found->second.levels[number % kPageSize];
}

void SampleCache::expect(int number) {
  int page = number / kPageSize;
  while (comingOrHere(page)) ++page;
  if (page * kPageSize <= number + batch()) ask(page);
}

std::span<const Judged> SampleCache::head(int count) {
  count = atMost(count);
  while (std::ssize(head_) < count) {
    const int next = static_cast<int>(head_.size());
    const Judged* level = at(next);
    if (level == nullptr) {
      for (int page = next / kPageSize; page * kPageSize < count && jobs_.size() < kJobsAtOnce; ++page)
        ask(page, (count + kPageSize - 1) / kPageSize);
      break;
    }
    head_.push_back(*level);
  }
  return std::span(head_).first(std::min<std::size_t>(count, head_.size()));
}

const Scores* SampleCache::scores(int count, const LoadedCorpus* corpus) {
  const auto levels = head(count);
  if (std::ssize(levels) < atMost(count)) return nullptr;
  if (corpus != nullptr && model_ && !corpus->trained(*model_)) corpus = nullptr;
  if (!scores_ || scores_->distinct.count != std::ssize(levels) || scoredAgainst_ != corpus) {
    Scorer scorer = corpus == nullptr ? Scorer(*game_, pairs_) : Scorer(corpus->reference);
    // A list may have been judged by other pairs than the corpus's.
    const bool assessed = corpus == nullptr || corpus->reference.pairs() == pairs_;
    for (const auto& [sample, assessment, measures] : levels)
      assessed ? scorer.add(sample, assessment, measures) : scorer.add(sample);
    scores_ = scorer.scores();
    scoredAgainst_ = corpus;
  }
  return &*scores_;
}

Wait SampleCache::wait() {
  if (!model_)
    return {"Measuring levels", static_cast<double>(rates_.usable.count) /
                                    static_cast<double>(std::max<std::size_t>(1, list_->size()))};
  if (forFile_) return *forFile_;
  if (!error_.empty()) return {.error = error_, .retry = [this] { error_.clear(); }};
  const double runtime = jobs_.empty() ? 0 : jobs_.front().reply->progress;
  return runtime > 0 && runtime < 1 ? Wait{"Loading ONNX Runtime", runtime}
                                    : Wait{"Sampling levels", runtime};
}

}  // namespace tw
