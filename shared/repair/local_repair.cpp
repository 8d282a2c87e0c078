#include "shared/repair/local_repair.hpp"

#include <algorithm>
#include <bit>

namespace tw {
namespace {

constexpr int kLongestChain = 12;
constexpr int kEffortPerChain = 20000;
constexpr int kTilesForAFeature = 4;

}  // namespace

LocalRepair::LocalRepair(const Game& game, const PairRules& rules, Level level, bool keepFeatures)
    : game_(&game),
      rules_(&rules),
      level_(std::move(level)),
      mayBecome_(level_.size()),
      featureSurcharge_(keepFeatures ? kTilesForAFeature * kPriceOfTile : 1) {
  const TileSet marks = game.markTiles();
  // A route is made of terrain, so these stay or go but are never added.
  const TileSet unplaced = game.movable() | game.is.target | game.is.hazard;
  for (int i = 0; i < level_.size(); ++i) {
    const TileSet own = game.setOf(level_.tiles[i]);
    mayBecome_[i] =
        game.allowedAt(level_, level_.position(i)) & ((own & marks) != 0 ? own : ~marks & (own | ~unplaced));
  }
}

std::optional<Position> LocalRepair::clashWith(Position at) const {
  for (const Position step : {Position{0, 1}, Position{0, -1}, Position{1, 0}, Position{-1, 0}}) {
    const Position other = at + step;
    if (!level_.contains(other)) continue;
    const bool forward = step.row + step.column > 0;
    const auto& follows = step.row == 0 ? rules_->rightOf : rules_->below;
    if ((follows[game_->indexOf(level_[forward ? at : other])] &
         game_->setOf(level_[forward ? other : at])) == 0) {
      return other;
    }
  }
  return std::nullopt;
}

bool LocalRepair::change(Position at, int budget) {
  if (budget == 0 || std::ranges::count(chain_, at, &Change::at) > 0) return false;
  const char was = level_[at];
  chain_.push_back({at, was});
  // Tiles of a feature come last, so that a repair makes none by accident.
  TileSet ofFeature = 0;
  for (const char symbol : game_->feature().pattern.tiles) ofFeature |= game_->setOf(symbol);
  const TileSet options = mayBecome_[level_.index(at)] & ~game_->setOf(was);
  for (const TileSet group : {options & ~ofFeature, options & ofFeature}) {
    for (TileSet rest = group; rest != 0 && effortLeft_-- > 0; rest &= rest - 1) {
      level_[at] = game_->tiles[std::countr_zero(rest)].symbol;
      if (settle(budget - 1)) return true;
    }
  }
  level_[at] = was;
  chain_.pop_back();
  return false;
}

bool LocalRepair::settle(int budget) {
  for (const Change& made : chain_) {
    if (const auto other = clashWith(made.at)) return change(*other, budget);
  }
  return true;
}

bool LocalRepair::shortestChain(std::span<const Position> choices) {
  chain_.clear();
  effortLeft_ = kEffortPerChain;
  for (int budget = 1; budget <= kLongestChain; ++budget) {
    if (std::ranges::any_of(choices, [&](Position at) { return change(at, budget); })) return true;
  }
  return false;
}

bool LocalRepair::tidy() {
  if (isWellFormed(*game_, *rules_, level_)) return true;
  bool clean = true;
  for (int i = 0; i < level_.size(); ++i) {
    const Position at = level_.position(i);
    if ((mayBecome_[i] & game_->setOf(level_[at])) == 0) clean &= shortestChain({&at, 1});
    while (const auto other = clashWith(at)) {
      if (shortestChain(std::array{at, *other})) continue;
      clean = false;
      break;
    }
  }
  return clean;
}

bool LocalRepair::force(Position at, TileSet tiles) {
  chain_.clear();
  if ((tiles & game_->setOf(level_[at])) != 0) return true;
  TileSet& options = mayBecome_[level_.index(at)];
  const TileSet before = options;
  // Only a pin to a single tile can place a start or a goal.
  options = std::has_single_bit(tiles) && !std::has_single_bit(before) ? tiles & game_->allowedAt(level_, at)
                                                                       : before & tiles;
  const bool found = shortestChain({&at, 1});
  options = before;
  return found;
}

bool LocalRepair::pin(Position at, TileSet tiles) {
  if (!force(at, tiles)) return false;
  TileSet& options = mayBecome_[level_.index(at)];
  options = (options | game_->setOf(level_[at])) & tiles;
  return true;
}

std::optional<int> LocalRepair::priceOf(Position at, TileSet tiles) {
  if (!force(at, tiles)) return std::nullopt;
  const auto ofFeature = [&](char symbol) {
    return game_->feature().pattern.tiles.find(symbol) != std::string::npos;
  };
  const bool touchesFeature = std::ranges::any_of(
      chain_, [&](const Change& made) { return ofFeature(made.was) || ofFeature(level_[made.at]); });
  const int price = static_cast<int>(chain_.size()) * kPriceOfTile + (touchesFeature ? featureSurcharge_ : 0);
  undo();
  return price;
}

void LocalRepair::undo() {
  for (const Change& made : chain_) level_[made.at] = made.was;
  chain_.clear();
}

}  // namespace tw
