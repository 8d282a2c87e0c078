#include "shared/judge/scores.hpp"

#include <algorithm>
#include <climits>
#include <cmath>

#include "shared/base/random.hpp"

namespace tw {
namespace {

constexpr std::size_t kSpreadSamples = 500;

/// Counts of 2 x 2 windows, indexed by their four tiles as digits.
void countWindows(const Game& game, const Level& level, std::vector<double>& counts) {
  const std::size_t base = game.tiles.size();
  counts.resize(base * base * base * base);
  for (int row = 1; row < level.rows; ++row) {
    std::size_t left = 0;
    for (int column = 0; column < level.columns; ++column) {
      const std::size_t right =
          game.indexOf(level[{row - 1, column}]) * base + game.indexOf(level[{row, column}]);
      if (column > 0) ++counts[left * base * base + right];
      left = right;
    }
  }
}

double patternKl(std::span<const double> corpus, std::span<const double> samples) {
  constexpr double kSmoothing = 1e-5;
  double corpusTotal = 0;
  double sampleTotal = 0;
  double sum = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    if (corpus[i] == 0 && samples[i] == 0) continue;
    const double p = corpus[i] + kSmoothing;
    const double q = samples[i] + kSmoothing;
    corpusTotal += p;
    sampleTotal += q;
    sum += p * std::log(p / q);
  }
  return corpusTotal == 0 ? 0 : std::max(0.0, sum / corpusTotal + std::log(sampleTotal / corpusTotal));
}

double meanNearestDistance(std::span<const Level* const> levels) {
  std::vector<int> nearest(levels.size(), INT_MAX);
  for (std::size_t i = 0; i < levels.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const int distance = hammingDistance(*levels[i], *levels[j]);
      nearest[i] = std::min(nearest[i], distance);
      nearest[j] = std::min(nearest[j], distance);
    }
  }
  double sum = 0;
  for (const int distance : nearest) sum += distance;
  return sum / static_cast<double>(levels.size());
}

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

Reference::Reference(const Game& game, std::vector<Level> playable)
    : game_(&game), levels_(std::move(playable)), pairs_(learnPairs(game, levels_)) {
  Judge judge(game);
  for (const Level& level : levels_) {
    const Verdict verdict = judge(level);
    if (!verdict.playable() || level.rows != game.rows || level.columns != game.columns) {
      refuse("level ", &level - levels_.data(), " of the corpus is not a playable level of ", game.rows,
             " x ", game.columns);
    }
    meanPathCost_ += verdict.pathCost / static_cast<double>(levels_.size());
    byClass_[verdict.features].push_back(&level);
    known_.insert(level.tiles);
    countWindows(game, level, windowCounts_);
  }
  Random random(0);
  for (auto& [features, members] : byClass_) random.shuffle(members);
}

std::optional<double> Reference::spread(std::span<const Sample> samples) const {
  std::vector<const Sample*> chosen;
  for (const Sample& sample : samples) {
    if (sample.level.rows != game_->rows || sample.level.columns != game_->columns) return std::nullopt;
    chosen.push_back(&sample);
  }
  Random(0).shuffle(chosen);

  // Each sample is matched by a corpus level of the class that it was asked for, or of each in turn.
  std::vector<const Level*> ours;
  std::vector<const Level*> theirs;
  std::map<int, std::size_t> taken;
  for (std::size_t i = 0; i < chosen.size() && ours.size() < kSpreadSamples; ++i) {
    auto match = byClass_.find(chosen[i]->asked.value_or(-1));
    if (match == byClass_.end()) match = std::next(byClass_.begin(), static_cast<int>(i % byClass_.size()));
    if (taken[match->first] == match->second.size()) continue;
    ours.push_back(&chosen[i]->level);
    theirs.push_back(match->second[taken[match->first]++]);
  }
  const double yardstick = ours.size() < 2 ? 0 : meanNearestDistance(theirs);
  if (yardstick == 0) return std::nullopt;
  return meanNearestDistance(ours) / yardstick;
}

const Level* Reference::nearest(const Level& level) const {
  const Level* best = nullptr;
  int least = INT_MAX;
  for (const Level& candidate : levels_) {
    if (candidate.rows != level.rows || candidate.columns != level.columns) continue;
    if (const int distance = hammingDistance(level, candidate); distance < least) {
      least = distance;
      best = &candidate;
    }
  }
  return best;
}

Scores Reference::score(std::span<const Sample> samples) const {
  Scores scores;
  Assessor assess(*game_, pairs_);
  std::unordered_set<std::string_view> seen;
  std::vector<double> windows;
  double pathCosts = 0;
  const auto count = static_cast<double>(samples.size());
  for (const Sample& sample : samples) {
    const Assessment assessment = assess(sample);
    scores.rates.add(assessment);
    pathCosts += assessment.verdict.pathCost;
    scores.distinct.add(seen.insert(sample.level.tiles).second);
    scores.copies.add(known_.contains(sample.level.tiles));
    countWindows(*game_, sample.level, windows);
    const Shape shape = measureShape(*game_, sample.level);
    scores.meanShape.density += shape.density / count;
    scores.meanShape.linearity += shape.linearity / count;
    scores.meanShape.leniency += shape.leniency / count;
  }
  scores.spread = spread(samples);
  scores.patternKl = patternKl(windowCounts_, windows);
  if (const auto playable = static_cast<double>(scores.rates.playable.hits); playable > 0) {
    scores.pathRatio = pathCosts / playable / meanPathCost_;
  }
  return scores;
}

}  // namespace tw
