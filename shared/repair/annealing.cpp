#include "shared/repair/annealing.hpp"

#include <algorithm>
#include <utility>

#include "shared/base/random.hpp"
#include "shared/judge/reasons.hpp"

namespace tw {
namespace {

constexpr int kRestarts = 4;
constexpr int kWorkPerTry = 200;
constexpr double kTilesPerShortfall = 4;  // the changes that are worth making to be one nearer

double ofCounts(const Game& game, const Level& level) {
  const auto offOne = [&](TileSet mark) {
    return std::abs(std::ssize(level.findAny(game.symbolsOf(mark))) - 1);
  };
  auto sum = static_cast<double>(offOne(game.is.start) +
                                 (game.win.reach ? offOne(game.setOf(game.goal.symbol)) : 0) +
                                 (game.win.cover ? std::abs(spareCrates(game, level)) : 0));
  for (const Limit& limit : game.limits) {
    const Measure& measure = game.measures[limit.measure];
    if (measure.needsSolution()) continue;
    const double value = measure.kind->take({game, level}, measure).value_or(0);
    sum += std::max({0.0, limit.least - value, value - limit.most}) * (measure.isWhole() ? 1 : level.size());
  }
  return sum;
}

/// For each thing that is needed and out of reach: 1, and a little more the further off it is.
double ofReach(const Game& game, const Level& level, std::span<const Position> reached) {
  const TileSet needed = (game.markTiles() & ~game.is.start) |
                         (game.win.collect ? game.is.pickup : game.is.key) |
                         (game.win.cover ? game.is.crate & ~game.is.target : 0);
  double sum = 0;
  for (const Position at : level.findAny(game.symbolsOf(needed))) {
    if (std::ranges::binary_search(reached, at)) continue;
    int nearest = level.rows + level.columns;
    for (const Position other : reached)
      nearest = std::min(nearest, std::abs(other.row - at.row) + std::abs(other.column - at.column));
    sum += 1 + nearest / kTilesPerShortfall;
  }
  return sum;
}

class Annealer {
 public:
  Annealer(const Game& game, const PairRules& rules, const Level& level)
      : game_(game), rules_(rules), original_(level), judge_(game, kRepairBudget) {}

  std::optional<Level> run(int attempt) {
    Random random(attempt);
    Level level = original_;
    work_ = 0;
    for (double faults = faultsOf(level); faults > 0;) {
      if (work_ > kRepairWork / kRestarts) return std::nullopt;
      Level next = changed(level, random);
      const double left = faultsOf(next);
      const double rise = kTilesPerShortfall * (left - faults) + hammingDistance(original_, next) -
                          hammingDistance(original_, level);
      // Gumbel noise stands in for exp(), which differs between machines. Later attempts run hotter.
      float noise = 0;
      random.gumbel({&noise, 1}, 0.4F * static_cast<float>(1 + attempt));
      if (left > 0 && rise > noise) continue;
      level = std::move(next);
      faults = left;
    }
    return pruned(std::move(level));
  }

 private:
  double faultsOf(const Level& level) {
    const double faults =
        shortfall(game_, judge_, level) + static_cast<double>(flaws(game_, rules_, level).size());
    work_ += kWorkPerTry + judge_.work();
    return faults;
  }

  /// Paints a tile, takes a change back, or swaps two tiles, which is how a thing moves.
  Level changed(Level level, Random& random) const {
    const std::vector<Position> things =
        level.findAny(game_.symbolsOf(game_.movable() | game_.markTiles() | game_.is.target));
    const auto any = [&](const std::vector<Position>& places) {
      return places.empty() ? level.position(random.below(level.size()))
                            : places[random.below(std::ssize(places))];
    };
    const int how = random.below(8);
    const Position at = any(how < 2    ? things
                            : how == 2 ? differences(original_, level)
                                       : std::vector<Position>());
    if (how == 0) {
      std::swap(level[at], level[any({})]);
    } else if (how == 2) {
      level[at] = original_[at];
    } else {
      level[at] = game_.tiles[random.below(game_.tileCount())].symbol;
    }
    return level;
  }

  /// Takes back each change, and each pair of changes, that was not needed.
  Level pruned(Level level) {
    constexpr std::size_t kMostPaired = 16;
    for (bool again = true; std::exchange(again, false);) {
      const std::vector<Position> changes = differences(original_, level);
      for (const Position first : changes) {
        for (const Position second : changes) {
          if (second < first || (second != first && changes.size() > kMostPaired) || work_ > kRepairWork)
            continue;
          Level fewer = level;
          for (const Position at : {first, second}) fewer[at] = original_[at];
          if (fewer == level || faultsOf(fewer) > 0) continue;
          level = std::move(fewer);
          again = true;
        }
      }
    }
    return level;
  }

  const Game& game_;
  const PairRules& rules_;
  const Level& original_;
  Judge judge_;
  std::int64_t work_ = 0;
};

}  // namespace

double shortfall(const Game& game, Judge& judge, const Level& level) {
  const Outcome outcome = judge(level).outcome;
  if (outcome == Outcome::kPlayable) return 0;
  if (outcome == Outcome::kBlocked) return 1 + ofReach(game, level, judge.reachable());
  // Worse than any blocked level, or a level could improve by losing its start.
  const double counts = ofCounts(game, level);
  return counts == 0 ? 2 : counts + static_cast<double>(level.size()) * (level.rows + level.columns);
}

std::optional<Level> repairByAnnealing(const Game& game, const PairRules& rules, const Level& level) {
  Annealer annealer(game, rules, level);
  std::optional<Level> best;
  for (int attempt = 0; attempt < kRestarts && (!best || hammingDistance(level, *best) > 2); ++attempt) {
    std::optional<Level> found = annealer.run(attempt);
    if (found && (!best || hammingDistance(level, *found) < hammingDistance(level, *best)))
      best = std::move(found);
  }
  return best;
}

}  // namespace tw
