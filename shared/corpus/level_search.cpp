#include "shared/corpus/level_search.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "shared/judge/measures.hpp"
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
  double shortfall = 0;  // of being playable
  double offAsked = 0;
  double offLimits = 0;
  double offAims = 0;

  double cost() const { return kWeightOfAsked * offAsked + kWeightOfLimits * offLimits + offAims; }
  bool suffices() const { return shortfall == 0 && offAsked == 0 && offLimits == 0; }
  auto rank() const { return std::tie(shortfall, offAsked, offLimits, offAims); }
};

/// With a look, changes that keep it are rare, and a level is judged after a few of them.
constexpr int kChangesPerTry = 2;
constexpr int kMostChangesTried = 2000;
constexpr int kMixingInLook = 200;
constexpr int kPatienceInLook = 8;

/// Whether each key opens something, and is on the way.
bool needsItsKeys(const Game& game, const Level& level, std::span<const Move> solution) {
  const auto passed = [&](TileSet tiles) {
    return std::ranges::any_of(solution, [&](const Move& move) {
      return std::ranges::any_of(move.tiles, [&](Position at) { return game.among(tiles, level[at]); });
    });
  };
  const std::size_t keys = level.findAny(game.symbolsOf(game.is.key)).size();
  return keys == 0 ? level.findAny(game.symbolsOf(game.is.lock)).empty()
                   : std::cmp_less_equal(keys, std::popcount(game.is.key)) && passed(game.is.key) &&
                         passed(game.is.lock);
}

}  // namespace

class LevelSearch::Run {
 public:
  Run(const LevelSearch& search, const Targets& asked, Random random)
      : game_(*search.game_),
        settings_(search.settings_),
        look_(search.look_),
        asked_(asked),
        random_(random),
        judge_(game_, kRepairBudget) {
    const Game& game = game_;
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
    return {std::move(best.level), playable, best.suffices(), calls_};
  }

 private:
  Candidate run() {
    drawAims();
    work_ = 0;
    mixing_ = look_.has_value();
    Candidate current = assess(look_ ? look_->first(random_) : blank());
    Candidate best = current;
    const int mixing = look_ ? kMixingInLook : kMixing * current.level.size();
    const int patience = look_ ? kPatienceInLook : kPatience * current.level.size();
    for (int tries = 0, gained = 0; work_ < kWorkPerRun; ++tries) {
      work_ += look_ ? kWorkPerTry * kWorkPerTry : kWorkPerTry;
      if (mixing_ && tries == mixing) {
        mixing_ = false;
        current = assess(current.level);
      }
      if (Level next = current.level; look_ ? changeInLook(next) : change(next)) {
        if (Candidate tried = assess(std::move(next)); accepts(current, tried)) current = std::move(tried);
      }
      if (tries <= mixing || current.rank() < best.rank()) {
        best = current;
        gained = tries;
      }
      if (tries >= mixing && best.suffices() && (best.offAims == 0 || tries - gained > patience)) break;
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

  bool changeInLook(Level& level) {
    int changes = 0;
    for (int tries = 0; tries < kMostChangesTried && changes < kChangesPerTry; ++tries)
      changes += look_ && look_->change(level, random_) ? 1 : 0;
    return changes > 0;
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
    if (candidate.shortfall == 0 && look_ && game_.is.key != 0 &&
        !needsItsKeys(game_, candidate.level, judge_.solution()))
      candidate.shortfall = 1;
    if (candidate.shortfall > 0) return candidate;
    const auto off = [&](Targets targets) {
      if (mixing_)
        std::erase_if(targets, [&](const Limit& target) { return isSlow(game_.measures[target.measure]); });
      return missOf(game_, targets, judge_.measure(candidate.level, targets));
    };
    candidate.offAsked = off(asked_);
    candidate.offLimits = off(limits_);
    candidate.offAims = off(aims_);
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
  const std::optional<Look>& look_;
  const Targets& asked_;
  Targets limits_;
  Targets aims_;
  bool mixing_ = false;
  std::string palette_;
  std::string things_;
  Random random_;
  Judge judge_;
  std::int64_t work_ = 0;
  std::int64_t calls_ = 0;
};

LevelSearch::LevelSearch(const Game& game, SearchSettings settings, std::span<const Level> examples,
                         std::string_view source)
    : game_(&game), settings_(std::move(settings)) {
  if (settings_.examples) look_.emplace(game, examples, source);
}

SearchedLevel LevelSearch::find(const Targets& asked, Random random) const {
  return Run(*this, asked, random).find();
}

}  // namespace tw
