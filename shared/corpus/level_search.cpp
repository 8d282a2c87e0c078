#include "shared/corpus/level_search.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "shared/judge/targets.hpp"
#include "shared/repair/annealing.hpp"

namespace tw {
namespace {

constexpr int kRuns = 8;
constexpr std::int64_t kWorkPerRun = 12'000'000;  // see Judge::work
constexpr int kWorkPerTry = 100;
/// Tries for each tile of a level: to forget the empty level, and to go on with no gain once only aims are
/// missed.
constexpr int kMixing = 2;
constexpr int kPatience = 20;
constexpr float kTemperature = 0.5F;
/// What was asked for outweighs the recipe's limits, and those the aims that were drawn from its ranges.
constexpr double kWeightOfAsked = 12;
constexpr double kWeightOfLimits = 8;

struct Candidate {
  Level level;
  Measurements measures;
  double shortfall = 0;  // of being playable
  double offAsked = 0;
  double offLimits = 0;
  double offAims = 0;

  double cost() const { return kWeightOfAsked * offAsked + kWeightOfLimits * offLimits + offAims; }
  bool suffices() const { return shortfall == 0 && offAsked == 0 && offLimits == 0; }
  auto rank() const { return std::tie(shortfall, offAsked, offLimits, offAims); }
};

class LevelSearch {
 public:
  LevelSearch(const Game& game, const SearchSettings& settings, const Targets& asked, Random random)
      : game_(game), settings_(settings), asked_(asked), random_(random), judge_(game, kRepairBudget) {
    // A crate or the start on a target is a puzzle half solved.
    const TileSet painted = game.allTiles() & ~game.markTiles() & ~(game.is.crate & game.is.target);
    palette_ = game.symbolsOf(painted);
    things_ = game.symbolsOf(game.movable() | game.markTiles() | game.is.target);
  }

  SearchedLevel find() {
    Candidate best = run();
    for (int runs = 1; runs < kRuns && !best.suffices(); ++runs) {
      if (Candidate other = run(); other.rank() < best.rank()) best = std::move(other);
    }
    const bool playable = best.shortfall == 0;
    return {std::move(best.level), std::move(best.measures), playable, playable && best.offAsked == 0,
            calls_};
  }

 private:
  Candidate run() {
    drawAims();
    work_ = 0;
    Candidate current = assess(blank());
    Candidate best = current;
    const int tiles = current.level.size();
    for (int tries = 0, gained = 0; work_ < kWorkPerRun; ++tries) {
      work_ += kWorkPerTry;
      if (Level next = current.level; change(next)) {
        if (Candidate tried = assess(std::move(next)); accepts(current, tried)) current = std::move(tried);
      }
      if (tries <= kMixing * tiles || current.rank() < best.rank()) {
        best = current;
        gained = tries;
      }
      if (tries >= kMixing * tiles && best.suffices() &&
          (best.offAims == 0 || tries - gained > kPatience * tiles))
        break;
    }
    return best;
  }

  void drawAims() {
    aims_.clear();
    limits_ = settings_.limits;
    std::erase_if(limits_, [&](const Limit& limit) { return targetFor(asked_, limit.measure) != nullptr; });
    for (const auto& [measure, least, most] : settings_.ranges) {
      if (targetFor(asked_, measure) != nullptr) continue;
      const double value =
          game_.measures[measure].isWhole()
              ? std::ceil(least) + random_.below(static_cast<int>(most - std::ceil(least)) + 1)
              : least + (most - least) * random_.uniform();
      // One crate more changes a path by many steps, so as a mere aim the count would never move.
      (measure == game_.featureIndex ? limits_ : aims_).push_back(around(game_, measure, value));
    }
  }

  /// Empty but for its border and its marks.
  Level blank() {
    Level level = Level::filled(game_.rows, game_.columns, game_.empty());
    for (int i = 0; i < level.size(); ++i) {
      if (const TileSet allowed = game_.allowedAt(level, level.position(i)); allowed != 0)
        level.tiles[i] = game_.tiles[std::countr_zero(allowed)].symbol;
    }
    for (const Mark& mark : game_.marks()) {
      std::vector<Position> places = level.find(game_.empty());
      std::erase_if(places, [&](Position at) { return !fits(level, at, mark.symbol); });
      if (!places.empty()) level[places[random_.below(std::ssize(places))]] = mark.symbol;
    }
    return level;
  }

  bool fits(const Level& level, Position at, char symbol) const {
    return game_.among(game_.allowedAt(level, at), symbol) &&
           (symbol != game_.start.symbol || game_.start.columns.contains(at.column)) &&
           (symbol != game_.goal.symbol || game_.goal.columns.contains(at.column));
  }

  /// False if the change made no difference, or put a tile where it may not be.
  bool change(Level& level) {
    const auto anywhere = [&] { return level.position(random_.below(level.size())); };
    const auto anyThing = [&] {
      const std::vector<Position> things = level.findAny(things_);
      return things.empty() ? anywhere() : things[random_.below(std::ssize(things))];
    };
    const auto paint = [&](Position at) {
      const char symbol = palette_[random_.below(std::ssize(palette_))];
      if (game_.among(game_.markTiles(), level[at]) || !fits(level, at, symbol)) return false;
      return std::exchange(level[at], symbol) != symbol;
    };
    const auto swap = [&](Position from, Position to) {
      if (!level.contains(to)) return false;
      std::swap(level[from], level[to]);
      return level[from] != level[to] && fits(level, from, level[from]) && fits(level, to, level[to]);
    };
    const int how = random_.below(8);
    const Position at = how < 2 ? anyThing() : anywhere();
    if (how == 0) return swap(at, anywhere());
    // Two at once, since some tiles come and go in pairs, as a crate and its target do.
    if (how <= 2) return paint(at) && paint(how == 1 ? anyThing() : anywhere());
    if (how > 4) return paint(at);
    const int down = random_.below(3) - 1;
    return swap(at, at + Position{down, random_.below(3) - 1});
  }

  Candidate assess(Level level) {
    Candidate candidate{std::move(level)};
    candidate.shortfall = shortfall(game_, judge_, candidate.level);
    ++calls_;
    work_ += judge_.work();
    if (candidate.shortfall > 0) return candidate;
    candidate.measures = judge_.measure(candidate.level);
    candidate.offAsked = missOf(game_, asked_, candidate.measures);
    candidate.offLimits = missOf(game_, limits_, candidate.measures);
    candidate.offAims = missOf(game_, aims_, candidate.measures);
    return candidate;
  }

  /// Once it is playable, a level stays so.
  bool accepts(const Candidate& current, const Candidate& tried) {
    if (tried.shortfall > 0 || current.shortfall > 0) return tried.shortfall <= current.shortfall;
    float noise = 0;
    random_.gumbel({&noise, 1}, kTemperature);
    return tried.cost() - current.cost() <= std::max(0.0F, noise);
  }

  const Game& game_;
  const SearchSettings& settings_;
  const Targets& asked_;
  Targets limits_;
  Targets aims_;
  std::string palette_;
  std::string things_;
  Random random_;
  Judge judge_;
  std::int64_t work_ = 0;
  std::int64_t calls_ = 0;
};

}  // namespace

SearchedLevel searchForLevel(const Game& game, const SearchSettings& settings, const Targets& asked,
                             Random random) {
  return LevelSearch(game, settings, asked, random).find();
}

}  // namespace tw
