#pragma once

#include <deque>
#include <unordered_map>

#include "web/app/library.hpp"

namespace tw {

/// The numbered levels of one source and one request, judged. A model's are drawn in the Worker when
/// they are asked for, and forgotten when memory is short: asking again draws the same ones.
class Draws {
 public:
  Draws(ModelEntry& entry, const LoadedModel& loaded, Request request);
  Draws(const Game& game, const PairRules& pairs, Samples samples);

  const Game& game() const { return *game_; }
  const Request& request() const { return request_; }
  /// Null for a list of levels.
  const Model* model() const { return loaded_ == nullptr ? nullptr : &loaded_->model; }
  /// How many of the first `count` there are; a model has no end.
  int atMost(int count) const;

  /// Forgets levels if memory is short, and takes in new ones. Earlier pointers to levels are then void.
  void update();
  /// Takes in what the Worker has sent.
  void takeIn();
  /// Null while the level is on its way.
  const Judged* at(int number);
  /// Asks in advance for the levels from `number` on, so that the Worker is never idle.
  void expect(int number);
  /// As many of the first `count` as have arrived. These are never forgotten.
  std::span<const Judged> head(int count);
  /// Of the first `count`; null until all have arrived.
  const Scores* scores(int count, const Reference& reference);

  /// Of every level so far.
  const Rates& rates() const { return rates_; }
  Wait wait();

 private:
  struct Job {
    host::Promise reply;
    Range pages;
  };
  struct Sheaf {
    std::vector<Judged> levels;
    int lastUsed = 0;
  };

  void store(int firstPage, std::span<const Sample> samples);
  bool comingOrHere(int page) const;
  /// For the pages from this one on, and none from `end` on.
  void ask(int page, int end = INT32_MAX);

  const Game* game_;
  Assessor assess_;
  ModelEntry* entry_ = nullptr;
  const LoadedModel* loaded_ = nullptr;
  Request request_;
  Samples fixed_;
  bool awaitingFirstDraws_ = false;
  std::unordered_map<int, Sheaf> pages_;
  std::deque<Job> jobs_;
  std::string error_;
  std::vector<Judged> head_;
  std::optional<Scores> scores_;
  Rates rates_;
  int updates_ = 0;
};

}  // namespace tw
