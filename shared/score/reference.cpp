#include "shared/score/reference.hpp"

#include <algorithm>
#include <bit>
#include <climits>
#include <cstdlib>

#include "shared/base/random.hpp"
#include "shared/judge/judge.hpp"
#include "shared/score/variety.hpp"

namespace tw {
namespace {

constexpr std::size_t kSpreadSamples = 500;

double meanNearestDistance(std::span<const Level> levels) {
  std::vector<int> nearest(levels.size(), INT_MAX);
  for (std::size_t i = 0; i < levels.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const int distance = hammingDistance(levels[i], levels[j]);
      nearest[i] = std::min(nearest[i], distance);
      nearest[j] = std::min(nearest[j], distance);
    }
  }
  double sum = 0;
  for (const int distance : nearest) sum += distance;
  return sum / static_cast<double>(levels.size());
}

std::vector<Solution> solutionsOf(const Game& game, std::span<const Level> levels) {
  Judge judge(game);
  std::vector<Solution> solutions;
  for (const Level& level : levels) {
    judge(level);
    solutions.push_back(judge.solution());
  }
  return solutions;
}

/// A part of a sample that has the game's size.
struct Segment {
  const Sample* sample;
  Position corner;
};

/// From the bottom left, with no overlap. What is left over is left out.
std::vector<Segment> segmentsOf(const Game& game, std::span<const Sample* const> samples) {
  std::vector<Segment> segments;
  for (const Sample* sample : samples) {
    for (int row = sample->level.rows - game.rows; row >= 0; row -= game.rows) {
      for (int column = 0; column + game.columns <= sample->level.columns; column += game.columns)
        segments.push_back({sample, {row, column}});
    }
  }
  return segments;
}

/// Takes out what sets a segment apart from a whole level: it has no marks, and no wall where it was cut.
void makeAlike(const Game& game, Level& level) {
  for (int i = 0; i < level.size(); ++i) {
    char& tile = level.tiles[i];
    if (game.among(game.markTiles(), tile)) tile = game.empty();
    const TileSet allowed = game.allowedAt(level, level.position(i));
    if (allowed != 0 && (allowed & game.setOf(tile)) == 0)
      tile = game.tiles[std::countr_zero(allowed)].symbol;
  }
}

}  // namespace

Reference::Reference(const Game& game, std::vector<Level> playable, bool windows, std::vector<Level> heldOut)
    : game_(&game),
      levels_(std::move(playable)),
      heldOut_(std::move(heldOut)),
      pairs_(learnPairs(game, levels_)) {
  Judge judge(game);
  if (windows) windows_.emplace();
  const auto count = static_cast<double>(levels_.size());
  for (const Level& level : levels_) {
    const Verdict verdict = judge(level);
    if (!verdict.playable() || level.rows != game.rows || level.columns != game.columns) {
      refuse("level ", &level - levels_.data(), " of the corpus is not a playable level of ", game.rows,
             " x ", game.columns);
    }
    const auto placeOf = [&](const Mark& mark) {
      return level.position(static_cast<int>(level.tiles.find(mark.symbol)));
    };
    const Position crossed = game.win.reach ? placeOf(game.goal) - placeOf(game.start) : Position();
    meanPathCost_ += verdict.pathCost / count;
    meanRowsCrossed_ += std::abs(crossed.row) / count;
    meanColumnsCrossed_ += std::abs(crossed.column) / count;
    known_.insert(level.tiles);
    if (windows_) windows_->add(game, level);
  }
  for (const Level& level : heldOut_.empty() ? levels_ : heldOut_) {
    byClass_[game.countFeatures(level)].push_back(&level);
    known_.insert(level.tiles);
    patterns_.add(game, level);
  }
  inClasses_ = std::ranges::all_of(
      byClass_, [&](const auto& each) { return each.second.size() == byClass_.begin()->second.size(); });
  Random random(0);
  for (auto& [features, members] : byClass_) random.shuffle(members);
}

Spread Reference::spread(std::span<const Sample* const> samples) const {
  if (byClass_.empty()) return {};
  std::vector<Segment> segments = segmentsOf(*game_, samples);
  Random(0).shuffle(segments);

  // Each is matched by a corpus level of the class that it was asked for, or of each in turn. Where
  // there is no such class, it is one with the same count.
  std::vector<Level> ours;
  std::vector<Level> theirs;
  std::map<int, std::size_t> taken;
  bool anyCut = false;
  for (std::size_t i = 0; i < segments.size() && ours.size() < kSpreadSamples; ++i) {
    const auto& [sample, corner] = segments[i];
    Level level = sample->level.window(corner, game_->rows, game_->columns);
    const bool cut = level.size() < sample->level.size();
    auto match = byClass_.find(cut ? game_->countFeatures(level) : sample->asked.value_or(-1));
    if (match == byClass_.end() && (!sample->targets.empty() || !inClasses_))
      match = byClass_.find(game_->countFeatures(level));
    if (match == byClass_.end()) match = std::next(byClass_.begin(), static_cast<int>(i % byClass_.size()));
    if (taken[match->first] == match->second.size()) continue;
    anyCut |= cut;
    ours.push_back(std::move(level));
    theirs.push_back(*match->second[taken[match->first]++]);
  }
  for (std::size_t i = 0; anyCut && i < ours.size(); ++i) {
    makeAlike(*game_, ours[i]);
    makeAlike(*game_, theirs[i]);
  }
  if (ours.size() < 2) return {};
  const auto ratio = [](const auto& own, const auto& usual) {
    const double distance = meanNearestDistance(usual);
    return distance == 0 ? std::nullopt : std::optional(meanNearestDistance(own) / distance);
  };
  return {ratio(ours, theirs),
          anyCut ? std::nullopt : ratio(solutionsOf(*game_, ours), solutionsOf(*game_, theirs))};
}

std::optional<double> Reference::usualPathCost(const Level& level) const {
  if (level.rows == game_->rows && level.columns == game_->columns && meanPathCost_ > 0) return meanPathCost_;
  // A level grows between its start and its goal, along the way that the game's levels mostly lead.
  const bool climb = meanRowsCrossed_ > meanColumnsCrossed_;
  const double crossed = climb ? meanRowsCrossed_ : meanColumnsCrossed_;
  const int longer = climb ? level.rows - game_->rows : level.columns - game_->columns;
  if (crossed == 0 || crossed + longer <= 0) return std::nullopt;
  return meanPathCost_ * ((crossed + longer) / crossed);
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

}  // namespace tw
