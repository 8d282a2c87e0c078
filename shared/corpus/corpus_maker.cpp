// A level is made in three steps: place the start, goal and features; fill in the rest tile by tile;
// keep it if the judge gives the wanted verdict. Both verdicts come from this one process.
#include <algorithm>
#include <bit>
#include <cmath>
#include <unordered_set>

#include "shared/base/error.hpp"
#include "shared/base/random.hpp"
#include "shared/corpus/corpus.hpp"
#include "shared/judge/judge.hpp"

namespace tw {
namespace {

/// A layout is filled this often before another is tried, so that playable levels do not end up with
/// the easy layouts and unplayable ones with the hard.
constexpr int kFillsPerLayout = 4;
constexpr int kFillsHeldToTargets = 60;
constexpr int kFillsBeforeGivingUp = 12000;

/// A stretch of columns in which open tiles are made more or less likely than in the example. A blocked
/// route can be very rare; a barren stretch breeds wide gaps, and a crowded one walls and ceilings.
struct Lean {
  Range columns{-1, -1};
  float towardsOpen = 1;
};

PatternTable tableFor(const Game& game, const Recipe& recipe, std::span<const Level> examples,
                      std::string_view source) {
  try {
    const auto lacks = [&](const auto& count) {
      return std::ranges::all_of(examples, [&](const Level& example) { return count(example) == 0; });
    };
    for (const Mark& mark : {game.start, game.goal}) {
      if (lacks([&](const Level& example) { return example.find(mark.symbol).size(); })) {
        refuse("it has no ", game.tile(mark.symbol).name, " (", mark.symbol, "); draw one in");
      }
    }
    if (recipe.classes.back() > 0 &&
        lacks([&](const Level& example) { return game.countFeatures(example); })) {
      refuse("it has no ", game.feature().noun, " (", game.feature().pattern.tiles,
             "), which every class counts; draw one in");
    }
    return {game, recipe, examples};
  } catch (const InputError& error) {
    refuse(source, ": cannot be the example: ", error.what());
  }
}

char rarestTile(const Level& feature, std::span<const Level> examples) {
  const auto occurrences = [&](char symbol) {
    std::ptrdiff_t count = 0;
    for (const Level& example : examples) count += std::ranges::count(example.tiles, symbol);
    return count;
  };
  return *std::ranges::min_element(feature.tiles, {}, occurrences);
}

}  // namespace

class CorpusMaker::Run {
 public:
  Run(const CorpusMaker& maker, CorpusClass kind, std::uint64_t seed, const PairRules* pairs)
      : maker_(maker),
        game_(*maker.game_),
        kind_(kind),
        pairs_(pairs),
        random_(seed, 2 * kind.features + (kind.playable ? 1 : 0)),
        judge_(game_),
        blank_(maker.table_, game_.rows, game_.columns),
        solver_(blank_),
        level_(Level::filled(game_.rows, game_.columns, game_.empty())) {
    bias_.fill(1);
    if (!blank_.solvable()) {
      refuse(maker.source_, ": its patterns cannot fill a level of ", game_.rows, " x ", game_.columns,
             " with the edges that ", game_.title, " needs");
    }
    startPlaces_ = places(Level::filled(1, 1, game_.start.symbol), game_.start.columns);
    goalPlaces_ = places(Level::filled(1, 1, game_.goal.symbol), game_.goal.columns);
    if (kind.features > 0)
      featurePlaces_ = places(game_.feature().pattern, {0, game_.columns - game_.feature().pattern.columns});
  }

  Level next(int wanted) {
    failures_ = {};
    for (int fills = 0; fills < kFillsBeforeGivingUp; fills += kFillsPerLayout) {
      const Lean lean = fills == 0 ? Lean{} : randomLean();
      const auto layout = layOut(lean.columns);
      failures_.unsolvable += layout ? 0 : kFillsPerLayout;
      for (int i = 0; layout && i < kFillsPerLayout; ++i) {
        if (!fill(*layout, lean) || (fills < kFillsHeldToTargets && driftsFromTargets()) || !accept())
          continue;
        steerTileCounts();
        return level_;
      }
    }
    refuse(maker_.source_, ": only ", grouped(std::ssize(seen_)), " of ", grouped(wanted), ' ',
           kind_.playable ? "playable" : "unplayable", " levels with ",
           counted(kind_.features, game_.feature().noun), " could be made. Of the last ",
           grouped(kFillsBeforeGivingUp), " tries, ", grouped(failures_.unsolvable),
           " did not fit its patterns, ", grouped(failures_.wrongVerdict), " were ",
           kind_.playable ? "unplayable" : "playable", " and ", grouped(failures_.repeated),
           " were repeats. Use a richer example or ask for fewer levels");
  }

 private:
  static bool stamp(const Game& game, PatternSolver& solver, const Level& part, Position corner) {
    for (int i = 0; i < part.size(); ++i) {
      if (!solver.require(corner + part.position(i), game.setOf(part.tiles[i]))) return false;
    }
    return true;
  }

  /// Every corner in `columns` at which the patterns allow `part`.
  std::vector<Position> places(const Level& part, Range columns) {
    std::vector<Position> found;
    for (int row = 0; row + part.rows <= game_.rows; ++row) {
      for (int column = columns.first; column <= columns.last; ++column) {
        solver_ = blank_;
        if (stamp(game_, solver_, part, {row, column})) found.push_back({row, column});
      }
    }
    if (found.empty()) {
      refuse(maker_.source_, ": its patterns leave no place for '", part.tiles, "' in columns ",
             columns.first, " to ", columns.last, "; draw it with more room round it");
    }
    return found;
  }

  /// Places the start, the goal and the features, if possible outside the columns to `avoid`.
  std::optional<PatternSolver> layOut(Range avoid) {
    PatternSolver layout = blank_;
    Level placed = Level::filled(game_.rows, game_.columns, game_.undecided);
    const auto place = [&](const Level& part, std::span<const Position> corners) {
      for (int attempt = 0; attempt < 32; ++attempt) {
        const Position corner = corners[random_.below(std::ssize(corners))];
        const bool avoided =
            avoid.contains(corner.column) || avoid.contains(corner.column + part.columns - 1);
        bool free = !placed.shows(part, corner) && (!avoided || attempt >= 16);
        for (int i = 0; i < part.size() && free; ++i) {
          free = (layout.allowed(corner + part.position(i)) & game_.setOf(part.tiles[i])) != 0;
        }
        if (!free) continue;
        for (int i = 0; i < part.size(); ++i) placed[corner + part.position(i)] = part.tiles[i];
        return stamp(game_, layout, part, corner);
      }
      return false;
    };
    if (!place(Level::filled(1, 1, game_.start.symbol), startPlaces_)) return std::nullopt;
    if (!place(Level::filled(1, 1, game_.goal.symbol), goalPlaces_)) return std::nullopt;
    for (int count = 0; count < kind_.features; ++count) {
      if (!place(game_.feature().pattern, featurePlaces_)) return std::nullopt;
    }
    const TileSet reserved =
        game_.setOf(game_.start.symbol) | game_.setOf(game_.goal.symbol) | game_.setOf(maker_.featureKey_);
    if (!layout.requireEverywhere(
            [&](Position at) { return placed[at] == game_.undecided ? ~reserved : ~TileSet{0}; })) {
      return std::nullopt;
    }
    return layout;
  }

  Lean randomLean() {
    const int width = game_.columns / 4 + random_.below(game_.columns / 4);
    const int least = std::min(game_.start.columns.first + 1, game_.columns - width);
    const int first = least + random_.below(std::max(1, game_.goal.columns.last - width - least + 1));
    return {{first, first + width - 1}, random_.below(2) == 0 ? 200.F : 0.2F};
  }

  bool fill(const PatternSolver& layout, const Lean& lean) {
    solver_ = layout;
    for (int column = 0; column < game_.columns; ++column) {
      TileWeights bias = bias_;
      for (int tile = 0; tile < game_.tileCount() && lean.columns.contains(column); ++tile) {
        bias[tile] = game_.tiles[tile].open ? lean.towardsOpen : 1;
      }
      for (int row = game_.rows - 1; row >= 0; --row) {
        const TileSet allowed = solver_.allowed({row, column});
        const bool forced = std::has_single_bit(allowed);
        const int tile = forced ? std::countr_zero(allowed) : choose(allowed, bias, {row, column});
        level_[{row, column}] = game_.tiles[tile].symbol;
        if (!forced && !solver_.require({row, column}, TileSet{1} << tile)) {
          ++failures_.unsolvable;
          return false;
        }
      }
    }
    return true;
  }

  int choose(TileSet allowed, const TileWeights& bias, Position at) {
    const TileWeights& odds = maker_.odds_.at(level_, at);
    float total = 0;
    for (TileSet rest = allowed; rest != 0; rest &= rest - 1) {
      total += odds[std::countr_zero(rest)] * bias[std::countr_zero(rest)];
    }
    int tile = 0;
    for (float ticket = total * random_.uniform(); allowed != 0 && ticket >= 0; allowed &= allowed - 1) {
      tile = std::countr_zero(allowed);
      ticket -= odds[tile] * bias[tile];
    }
    return tile;
  }

  bool accept() {
    const Verdict verdict = judge_(level_);
    if (verdict.features != kind_.features || (pairs_ != nullptr && !isWellFormed(game_, *pairs_, level_))) {
      ++failures_.unsolvable;
    } else if (verdict.outcome != (kind_.playable ? Outcome::kPlayable : Outcome::kBlocked)) {
      ++failures_.wrongVerdict;
    } else if (!seen_.insert(level_.tiles).second) {
      ++failures_.repeated;
    } else {
      return true;
    }
    return false;
  }

  /// Whether this level would leave a mean count far from its target, which the feedback below cannot
  /// prevent when, say, every blocked route is a wide gap in the ground.
  bool driftsFromTargets() const {
    constexpr double kTolerance = 0.15;
    constexpr double kSlackInLevels = 2;
    for (int i = 0; i < game_.tileCount(); ++i) {
      const double drift = drift_[i] + excess(i);
      if (std::abs(drift) >
          std::max(std::abs(drift_[i]), kSlackInLevels + kTolerance * static_cast<double>(seen_.size())))
        return true;
    }
    return false;
  }

  /// How far the level's count of a tile is above its target, as a share of the target.
  double excess(int tile) const {
    const double target = maker_.recipe_.meanCounts[tile];
    if (target == 0) return 0;
    return static_cast<double>(std::ranges::count(level_.tiles, game_.tiles[tile].symbol)) / target - 1;
  }

  /// Feedback that holds each tile's mean count at the game's target, whatever the verdict selects for.
  void steerTileCounts() {
    constexpr double kGain = 0.03;
    for (int i = 0; i < game_.tileCount(); ++i) {
      const double above = excess(i);
      drift_[i] += above;
      bias_[i] = std::clamp(bias_[i] * static_cast<float>(1 - kGain * std::min(above, 8.0)), 0.1F, 100.F);
    }
  }

  struct Failures {
    int unsolvable = 0;
    int wrongVerdict = 0;
    int repeated = 0;
  };

  const CorpusMaker& maker_;
  const Game& game_;
  CorpusClass kind_;
  const PairRules* pairs_;
  Random random_;
  Judge judge_;
  PatternSolver blank_;
  PatternSolver solver_;
  Level level_;
  TileWeights bias_{};
  std::array<double, kMaxTiles> drift_{};  // the sum of each tile's excess
  std::vector<Position> startPlaces_;
  std::vector<Position> goalPlaces_;
  std::vector<Position> featurePlaces_;
  std::unordered_set<std::string> seen_;
  Failures failures_;
};

CorpusMaker::CorpusMaker(const Game& game, const Recipe& recipe, std::span<const Level> examples,
                         std::string_view source)
    : game_(&game),
      recipe_(recipe),
      source_(source),
      table_(tableFor(game, recipe, examples, source)),
      odds_(game, examples, recipe.keepRows),
      featureKey_(rarestTile(game.feature().pattern, examples)) {}

std::vector<Level> CorpusMaker::make(CorpusClass kind, int count, std::uint64_t seed, const PairRules* pairs,
                                     const std::function<void()>& made) const {
  Run run(*this, kind, seed, pairs);
  std::vector<Level> levels;
  while (std::ssize(levels) < count) {
    levels.push_back(run.next(count));
    if (made) made();
  }
  return levels;
}

}  // namespace tw
