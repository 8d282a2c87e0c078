#include "web/app/selection.hpp"

#include <algorithm>
#include <utility>

namespace tw {

bool Selection::follow(const std::shared_ptr<SampleCache>& cache, const Filter& filter) {
  if (cache == cache_ && filter == filter_) return false;
  *this = {};
  cache_ = cache;
  filter_ = filter;
  ranged_ = cache->game().findMeasure(filter.measure);
  sorted_ = cache->game().findMeasure(filter.sort);
  if (cache->model() != nullptr && filter.show == Show::kUsable)
    rejection_.emplace(*cache->model(), cache->request());
  if (filter.varied) {
    varied_.emplace(cache->game());
    judge_ = std::make_shared<Judge>(cache->game());
  }
  return true;
}

bool Selection::passes(const Judged& level) const {
  const Assessment& assessment = level.assessment;
  const std::array<bool, 4> shown{assessment.usable(), true, !assessment.usable(),
                                  !assessment.verdict.playable()};
  if (!shown[static_cast<int>(filter_.show)]) return false;
  if (filter_.count && *filter_.count != assessment.verdict.features) return false;
  if (!ranged_) return true;
  const auto value = level.measures[*ranged_];
  return value && static_cast<float>(*value) >= filter_.least && static_cast<float>(*value) <= filter_.most;
}

bool Selection::admits(const Judged& level) {
  if (!passes(level)) return false;
  if (!varied_ || !judge_) return true;
  if (varied_->size() == VariedSet::kMostLevels) return false;
  (*judge_)(level.sample.level);
  VariedSet::Member member{level.sample.level, spell(cache_->game(), level.sample.level, judge_->solution())};
  if (varied_->countAlike(member) > 0) return false;
  varied_->add(std::move(member));
  return true;
}

void Selection::sort() {
  const int count = cache_->atMost(cache_->model() == nullptr ? INT32_MAX : kSorted);
  const auto levels = cache_->head(count);
  ended_ = std::ssize(levels) == count;
  if (scanned_ == std::ssize(levels)) return;
  for (; scanned_ < std::ssize(levels); ++scanned_) {
    if (admits(levels[scanned_])) numbers_.push_back(scanned_);
  }
  // Levels with no value come last in either order.
  std::ranges::stable_sort(numbers_, {}, [&](int number) {
    const auto value = levels[number].measures[sorted_.value_or(0)];
    return value ? *value * (filter_.descending ? -1 : 1) : 1e9;
  });
}

void Selection::extend(int count) {
  if (sorted_ && !ended_) sort();
  const int patience = (varied_ ? 15 : 150) * cache_->batch();
  while (!sorted_ && !ended_ && std::ssize(numbers_) < count) {
    ended_ = cache_->atMost(scanned_ + 1) <= scanned_;
    const Judged* level = cache_->at(scanned_);
    if (level == nullptr) {
      if (scanned_ > 0) cache_->expect(scanned_);
      return;
    }
    try {
      if (rejection_) rejection_->keeps(level->sample, level->assessment);
      if (admits(*level)) numbers_.push_back(scanned_);
      if (++scanned_ - (numbers_.empty() ? 0 : numbers_.back()) > patience && cache_->model() != nullptr) {
        refuse(varied_ ? "found no level unlike these" : "found no such level", " in the last ",
               grouped(patience), " samples");
      }
    } catch (const InputError& error) {
      ended_ = true;
      gaveUp_ = text("The model ", error.what(), '.');
    }
  }
}

std::optional<Samples> Selection::gather(int count) {
  extend(count);
  if (sorted_ && !ended_) return std::nullopt;
  const auto wanted = std::min<std::size_t>(std::max(count, 0), numbers_.size());
  while (gathered_.size() < wanted) {
    const Judged* next = cache_->at(numbers_[gathered_.size()]);
    if (next == nullptr) {
      cache_->expect(numbers_[gathered_.size()]);
      return std::nullopt;
    }
    gathered_.push_back(next->sample);
  }
  if (std::cmp_less(wanted, count) && !ended_) return std::nullopt;
  gathered_.resize(wanted);
  return std::exchange(gathered_, {});
}

}  // namespace tw
