#pragma once

#include <deque>
#include <unordered_map>

#include "shared/score/judged.hpp"
#include "web/app/library.hpp"

namespace tw {

/// The numbered levels of one source and one request, judged. A model's are sampled in the Worker when
/// they are asked for, and forgotten when memory is short: asking again gives the same ones.
class SampleCache {
 public:
  /// Unless it is `thorough`, slow measures are taken only where they were asked for.
  SampleCache(Host& host, std::shared_ptr<const Game> game, ModelEntry entry, Model model, Request request,
              bool thorough);
  SampleCache(std::shared_ptr<const Game> game, const PairRules& pairs,
              std::shared_ptr<const Samples> samples, bool thorough);

  /// Whether the site has the first samples of this request, so that they need no model.
  static bool isPrepared(const ModelEntry& entry, const Request& request);

  const Game& game() const { return *game_; }
  const Request& request() const { return request_; }
  /// Null for a list of levels.
  const Model* model() const { return model_ ? &*model_ : nullptr; }
  /// Empty for a model.
  std::span<const Sample> list() const { return list_ ? std::span(*list_) : std::span<const Sample>(); }
  /// How many of the first `count` there are; a model has no end.
  int atMost(int count) const;

  /// Forgets levels if memory is short, and takes in new ones. Earlier pointers to levels are then void.
  void update();
  /// Null while the level is on its way.
  const Judged* at(int number);
  /// Asks in advance for the levels from `number` on, so that the Worker is never idle.
  void expect(int number);
  /// As many of the first `count` as have arrived. These are never forgotten.
  std::span<const Judged> head(int count);
  /// Of the first `count`; null until all have arrived. Nothing is measured against a corpus that is null, or
  /// that the model did not learn from.
  const Scores* scores(int count, const LoadedCorpus* corpus);

  /// Of every level so far.
  const Rates& rates() const { return rates_; }
  /// Of judging them; see Judge::work.
  std::int64_t work() const { return work_; }
  /// Whether levels of a list are waiting for the next update to be measured.
  bool behind() const { return behind_; }
  /// The levels of a job.
  int batch() const;
  Wait wait();

 private:
  struct Pending {
    Promise reply;
    Range pages;
  };
  struct CachedPage {
    std::vector<Judged> levels;
    int lastUsed = 0;
  };

  /// Takes in what the Worker has sent.
  void takeIn();
  void store(int firstPage, std::span<const Sample> samples);
  bool comingOrHere(int page) const;
  /// For the pages from this one on, and none from `end` on.
  void ask(int page, int end = INT32_MAX);

  Host* host_ = nullptr;
  std::shared_ptr<const Game> game_;
  PairRules pairs_;
  Assessor assess_;
  Targets measured_;
  int allowance_;  // of a list's pages, until the next update
  bool behind_ = false;
  ModelEntry entry_;
  std::optional<Model> model_;
  std::optional<Wait> forFile_;  // of the model, if that was needed and is not here
  Request request_;
  std::shared_ptr<const Samples> list_;
  bool awaitingFirstSamples_ = false;
  std::unordered_map<int, CachedPage> pages_;
  std::deque<Pending> jobs_;
  std::string error_;
  std::vector<Judged> head_;
  std::optional<Scores> scores_;
  const LoadedCorpus* scoredAgainst_ = nullptr;
  Rates rates_;
  std::int64_t work_ = 0;
  int updates_ = 0;
};

}  // namespace tw
