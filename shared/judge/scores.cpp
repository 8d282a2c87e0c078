#include "shared/judge/scores.hpp"

#include <algorithm>
#include <cmath>

namespace tw {
namespace {

constexpr std::size_t kMisfitsNamed = 4;  // of each kind

}  // namespace

Shape measureShape(const Game& game, const Level& level) {
  int solid = 0;
  int kindColumns = 0;
  double x = 0, y = 0, xx = 0, xy = 0, yy = 0;  // sums for the line through the columns' solid counts
  for (int column = 0; column < level.columns; ++column) {
    int height = 0;
    for (int row = 0; row < level.rows; ++row) height += game.isOpen(level[{row, column}]) ? 0 : 1;
    solid += height;
    kindColumns += game.isOpen(level[{level.rows - 1, column}]) ? 0 : 1;
    x += column;
    y += height;
    xx += column * column;
    xy += column * height;
    yy += height * height;
  }
  const double n = level.columns;
  const double covariance = xy - x * y / n;
  const double explained = level.columns > 1 ? covariance * covariance / (xx - x * x / n) : 0;
  const double residual = std::sqrt(std::max(0.0, yy - y * y / n - explained) / n);
  return {static_cast<double>(solid) / level.size(), 1 / (1 + residual), kindColumns / n};
}

Scores Reference::score(std::span<const Sample> samples) const { return Scorer(*this)(samples); }

Scorer::Scorer(const Game& game, const PairRules& pairs) : game_(&game), assess_(game, pairs) {}

Scorer::Scorer(const Reference& corpus) : Scorer(corpus.game(), corpus.pairs()) { corpus_ = &corpus; }

void Scorer::add(const Sample& sample) {
  const Level& level = sample.level;
  const Assessment assessment = assess_(sample);
  countReasons(assessment);
  sums_.rates.add(assessment);
  sums_.distinct.add(seen_.insert(level.tiles).second);
  const Shape shape = measureShape(*game_, level);
  sums_.meanShape.density += shape.density;
  sums_.meanShape.linearity += shape.linearity;
  sums_.meanShape.leniency += shape.leniency;
  if (corpus_ == nullptr) return;

  sums_.copies.add(corpus_->holds(level));
  if (game_->patternRule == PatternRule::kWindows3x3)
    sums_.knownWindows.add(assessment.wellFormed && corpus_->windows().holdsAllOf(*game_, level));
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
  if (!assessment.correct) count(wrongCounts_);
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
  const auto count = static_cast<double>(std::max<std::int64_t>(1, scores.distinct.count));
  const auto [density, linearity, leniency] = sums_.meanShape;
  scores.meanShape = {density / count, linearity / count, leniency / count};
  scores.reasons = reasons();
  if (corpus_ == nullptr) return scores;
  scores.spread = corpus_->spread(usable_);
  scores.patternKl = corpus_->patterns().divergenceOf(patterns_);
  if (paths_ > 0) scores.pathRatio = pathRatios_ / static_cast<double>(paths_);
  return scores;
}

Scores Scorer::operator()(std::span<const Sample> samples) {
  for (const Sample& sample : samples) add(sample);
  return scores();
}

}  // namespace tw
