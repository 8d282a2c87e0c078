#include "shared/corpus/look.hpp"

#include <algorithm>

namespace tw {
namespace {

/// A patch stays near its height, so that ground stays low and sky stays high.
constexpr int kFurthestShift = 3;

Position clamped(const Level& level, Position at) {
  return {std::clamp(at.row, 0, level.rows - 1), std::clamp(at.column, 0, level.columns - 1)};
}

}  // namespace

Look::Look(const Game& game, std::span<const Level> examples, std::string_view source)
    : game_(&game), things_(game.symbolsOf(game.is.pickup | game.is.enemy | game.is.hazard)) {
  for (const Tile& tile : game.tiles) {
    const bool mark = game.among(game.markTiles(), tile.symbol);
    codes_[static_cast<unsigned char>(tile.symbol)] = mark ? 0 : game.indexOf(tile.symbol);
    // Scenery, such as a guard that does not count.
    const TileSet holds = game.is.ladder | game.is.rope | game.is.platform;
    if (tile.open && !mark && tile.symbol != game.empty() && !game.among(holds, tile.symbol) &&
        things_.find(tile.symbol) == std::string::npos)
      things_ += tile.symbol;
  }
  for (const Level& example : examples) {
    if (example.rows < game.rows || example.columns < game.columns) {
      refuse(source, ": level ", &example - examples.data(), " is smaller than ", game.rows, " x ",
             game.columns, ", so search cannot start from it");
    }
    examples_.push_back(example.window({example.rows - game.rows, 0}, game.rows, example.columns));
    if (game.allowsMirroring()) examples_.push_back(examples_.back().mirrored());
  }
  if (examples_.empty()) refuse(source, ": holds no level");
  for (int example = 0; example < std::ssize(examples_); ++example) {
    const Level& level = examples_[example];
    for (int i = 0; i < level.size(); ++i)
      places_[windowAt(level, level.position(i))].push_back({example, level.position(i)});
  }
}

/// The sides go on as they are, and the top and the bottom are edges.
std::uint64_t Look::windowAt(const Level& level, Position centre) const {
  std::uint64_t window = 0;
  for (int row = centre.row - 1; row <= centre.row + 1; ++row) {
    for (int column = centre.column - 1; column <= centre.column + 1; ++column) {
      const auto symbol = static_cast<unsigned char>(level[clamped(level, {row, column})]);
      window = window << 6 | (row < 0 || row == level.rows ? kOutside : codes_[symbol]);
    }
  }
  return window;
}

bool Look::holds(const Level& level, const Level& before) const {
  std::vector<std::uint8_t> checked(level.size());
  for (int i = 0; i < level.size(); ++i) {
    if (level.tiles[i] == before.tiles[i]) continue;
    const Position at = level.position(i);
    if (!game_->among(game_->allowedAt(level, at), level[at])) return false;
    for (int near = 0; near < 9; ++near) {
      const Position centre = clamped(level, at + Position{near / 3 - 1, near % 3 - 1});
      if (std::exchange(checked[level.index(centre)], 1) == 0 && !places_.contains(windowAt(level, centre)))
        return false;
    }
  }
  return true;
}

Level Look::first(Random& random) const {
  const Level& example = examples_[random.below(std::ssize(examples_))];
  Level level =
      example.window({0, random.below(example.columns - game_->columns + 1)}, game_->rows, game_->columns);
  placeMarks(level, random);
  return level;
}

void Look::paste(Level& level, Random& random) const {
  // The patch is laid so that it agrees with the level at one of its corners.
  const Position anchor = level.position(random.below(level.size()));
  const auto alike = places_.find(windowAt(level, anchor));
  if (alike == places_.end()) return;
  const auto [example, from] = alike->second[random.below(std::ssize(alike->second))];
  const bool tall = random.below(3) == 0;
  const bool wide = !tall && random.below(4) == 0;
  if (game_->hasGravity() && !game_->isClimb() && std::abs(from.row - anchor.row) > kFurthestShift) return;
  const auto reach = [&](int length, int at, bool whole) {
    const int other = std::clamp(at + random.below(length + 1) - length / 2, 0, length - 1);
    return whole ? Range{0, length - 1} : Range{std::min(at, other), std::max(at, other)};
  };
  const Range rows = reach(level.rows, anchor.row, tall);
  const Range columns = reach(level.columns, anchor.column, wide);
  const Level& source = examples_[example];
  for (Position at{rows.first, 0}; at.row <= rows.last; ++at.row) {
    for (at.column = columns.first; at.column <= columns.last; ++at.column) {
      const char symbol =
          game_->tiles[codes_[static_cast<unsigned char>(source[clamped(source, at - anchor + from)])]]
              .symbol;
      if (symbol != game_->empty() || !game_->among(game_->markTiles(), level[at])) level[at] = symbol;
    }
  }
}

void Look::stretch(Level& level, Random& random) const {
  const bool upright = random.below(3) == 0;
  if (upright) level = level.transposed();
  // One column is doubled and another dropped, in all rows or in a band of them.
  const int doubled = random.below(level.columns);
  const int dropped = random.below(level.columns);
  const bool band = random.below(2) == 0;
  const int first = band ? random.below(level.rows) : 0;
  const int last = band ? first + random.below(level.rows - first) : level.rows - 1;
  for (int row = first; row <= last; ++row) {
    const char symbol = level[{row, doubled}];
    level.tiles.erase(level.index({row, dropped}), 1);
    level.tiles.insert(level.index({row, doubled}), 1,
                       game_->beneath(symbol) == symbol && !game_->among(game_->markTiles(), symbol)
                           ? symbol
                           : game_->empty());
  }
  if (upright) level = level.transposed();
}

void Look::changeThing(Level& level, Random& random) const {
  const std::vector<Position> present = level.findAny(things_ + game_->symbolsOf(game_->markTiles()));
  if (present.empty() || things_.empty()) return;
  const int how = random.below(3);
  char thing = things_[random.below(std::ssize(things_))];
  if (how > 0) thing = std::exchange(level[present[random.below(std::ssize(present))]], game_->empty());
  if (how == 2 || game_->among(game_->markTiles(), thing)) return;
  constexpr int kPlacesTried = 20;
  for (int tries = 0; tries < kPlacesTried; ++tries) {
    const Position at = level.position(random.below(level.size()));
    if (level[at] != game_->empty()) continue;
    level[at] = thing;
    // Open sky would take nearly everything.
    if (places_.contains(windowAt(level, at)) && game_->supports(level, at)) return;
    level[at] = game_->empty();
  }
}

bool Look::placeMarks(Level& level, Random& random) const {
  for (const Mark& mark : game_->marks()) {
    const auto suits = [&](Position at) {
      return mark.columns.contains(at.column) && game_->supports(level, at);
    };
    std::vector<Position> places = level.find(mark.symbol);
    if (places.size() == 1 && suits(places.front())) continue;
    std::ranges::replace(level.tiles, mark.symbol, game_->empty());
    places = level.find(game_->empty());
    std::erase_if(places, [&](Position at) { return !suits(at); });
    if (places.empty()) return false;
    level[places[random.below(std::ssize(places))]] = mark.symbol;
  }
  return true;
}

bool Look::change(Level& level, Random& random) const {
  Level next = level;
  const int how = random.below(16);
  how == 0 ? changeThing(next, random) : how < 4 ? stretch(next, random) : paste(next, random);
  if (next == level || !holds(next, level) || !placeMarks(next, random)) return false;
  level = std::move(next);
  return true;
}

}  // namespace tw
