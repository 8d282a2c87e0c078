#include "shared/score/scores.hpp"

#include <algorithm>

namespace tw {
namespace {

constexpr std::size_t kMisfitsNamed = 4;  // of each kind

}  // namespace

Scores Reference::score(std::span<const Sample> samples) const { return Scorer(*this)(samples); }

Scorer::Scorer(const Game& game, const PairRules& pairs)
    : game_(&game), assess_(game, pairs), measured_(game.measures.size()) {}

Scorer::Scorer(const Reference& corpus) : Scorer(corpus.game(), corpus.pairs()) { corpus_ = &corpus; }

void Scorer::add(const Sample& sample) {
  const Assessment assessment = assess_(sample);
  add(sample, assessment, assess_.judge().measure(sample.level));
}

void Scorer::add(const Sample& sample, const Assessment& assessment, const Measurements& measures) {
  const Level& level = sample.level;
  countReasons(assessment);
  sums_.rates.add(assessment);
  sums_.distinct.add(seen_.insert(level.tiles).second);
  for (std::size_t i = 0; i < measures.size(); ++i) {
    measured_[i].first += measures[i].value_or(0);
    measured_[i].second += measures[i] ? 1 : 0;
  }
  if (corpus_ == nullptr) return;

  sums_.copies.add(corpus_->holds(level));
  if (const auto& windows = corpus_->windows())
    sums_.knownWindows.add(assessment.wellFormed && windows->holdsAllOf(*game_, level));
  patterns_.add(*game_, level);
  if (assessment.usable()) usable_.push_back(&sample);
  if (const auto usual = corpus_->usualPathCost(level); usual && assessment.verdict.playable()) {
    pathRatios_ += assessment.verdict.pathCost / *usual;
    ++paths_;
  }
}

void Scorer::countReasons(const Assessment& assessment) {
  const auto count = [&](Tally& tally) {
    if (tally.levels++ == 0) tally.first = sums_.distinct.count;
  };
  if (!assessment.verdict.playable()) count(outcomes_[assessment.verdict.outcome]);
  if (!assessment.correct && assessment.missed.empty()) count(wrongCounts_);
  for (const int measure : assessment.missed) count(missed_[measure]);
  for (const Misfit& misfit : assessment.misfits)
    count(misfits_[{assessment.intact, misfit.tile, misfit.place, misfit.neighbour}]);
}

std::vector<Reason> Scorer::reasons() const {
  std::vector<Reason> all;
  const auto addCommonest = [&](std::vector<Reason> some, std::size_t most) {
    std::ranges::stable_sort(some, std::greater(), &Reason::levels);
    some.resize(std::min(some.size(), most));
    std::ranges::move(some, std::back_inserter(all));
  };
  std::vector<Reason> verdicts;
  for (const auto& [outcome, tally] : outcomes_)
    verdicts.push_back({text(label(outcome)), tally.levels, tally.first});
  if (wrongCounts_.levels > 0) verdicts.push_back({"wrong count", wrongCounts_.levels, wrongCounts_.first});
  for (const auto& [measure, tally] : missed_)
    verdicts.push_back({"off target: " + game_->measures[measure].name, tally.levels, tally.first});
  addCommonest(std::move(verdicts), SIZE_MAX);

  std::array<std::vector<Reason>, 2> byIntact;
  for (const auto& [kind, tally] : misfits_) {
    const auto& [intact, tile, place, neighbour] = kind;
    byIntact[intact ? 1 : 0].push_back(
        {text(intact ? "other style: " : "broken: ", describe(*game_, {tile, place, neighbour})),
         tally.levels, tally.first});
  }
  for (std::vector<Reason>& some : byIntact) addCommonest(std::move(some), kMisfitsNamed);
  return all;
}

Scores Scorer::scores() const {
  Scores scores = sums_;
  for (std::size_t i = 0; i < measured_.size(); ++i) {
    const auto [sum, count] = measured_[i];
    if (count > 0) scores.means.push_back({game_->measures[i].name, sum / static_cast<double>(count)});
  }
  scores.reasons = reasons();
  if (corpus_ == nullptr) return scores;
  const Spread spread = corpus_->spread(usable_);
  std::tie(scores.spread, scores.solutionSpread) = std::pair(spread.ofTiles, spread.ofSolutions);
  scores.patternKl = corpus_->patterns().divergenceOf(patterns_);
  if (paths_ > 0) scores.pathRatio = pathRatios_ / static_cast<double>(paths_);
  return scores;
}

Scores Scorer::operator()(std::span<const Sample> samples) {
  for (const Sample& sample : samples) add(sample);
  return scores();
}

}  // namespace tw
