#include "shared/model/canvas.hpp"

#include <algorithm>

#include "shared/engine/solver.hpp"

namespace tw {
namespace {

/// A stretch sees so many columns of the one before, behind its start.
constexpr int kContext = 2;

/// The direction in which a level grows: to the right, or upwards if it is taller than the game's.
struct Axis {
  Axis(const Game& game, int rows, int columns)
      : upwards(rows > game.rows && columns == game.columns),
        length(upwards ? rows : columns),
        extent(upwards ? game.rows : game.columns) {}
  Axis(const Game& game, const Level& level) : Axis(game, level.rows, level.columns) {}

  int along(Position at) const { return upwards ? length - 1 - at.row : at.column; }
  Position corner(int offset) const {
    return upwards ? Position{length - extent - offset, 0} : Position{0, offset};
  }
  /// The part of a level from `first` to before `end`.
  Level part(const Level& level, int first, int end) const {
    return upwards ? level.window({length - end, 0}, end - first, level.columns)
                   : level.window({0, first}, level.rows, end - first);
  }
  Position cornerOfPart(int first, int end) const {
    return upwards ? Position{length - end, 0} : Position{0, first};
  }

  bool upwards;
  int length;
  int extent;  // of a level of the game's size
};

/// A door takes its key along.
void removeGoal(const Game& game, Level& level) {
  if (!game.win.reach) return;
  if (game.among(game.is.lock, game.goal.symbol))
    std::ranges::replace(level.tiles, game.tile(game.goal.symbol).key, game.empty());
  std::ranges::replace(level.tiles, game.goal.symbol, game.empty());
}

/// The furthest place up to `limit` at which the player can stand, in a part of a level that has no goal.
std::optional<Position> seamOf(const Game& game, const Axis& axis, const Level& part, Position corner,
                               int limit) {
  if (part.findAny(game.symbolsOf(game.is.start)).empty()) return std::nullopt;
  Solver solver(game);
  std::vector<Position> places;
  if (solver.solve(part) != Answer::kSolved) {
    places = solver.reachable();
  } else {
    for (const Move& move : solver.solution()) places.push_back(move.tiles.back());
  }
  std::erase_if(places, [&](Position at) {
    return !game.isOpen(part[at]) || game.among(game.is.ladder | game.is.rope, part[at]) ||
           !game.supports(part, at) || axis.along(at + corner) > limit;
  });
  if (places.empty()) return std::nullopt;
  return corner + std::ranges::max(places, {},
                                   [&](Position at) { return std::pair(axis.along(at + corner), at.row); });
}

void cutAfter(const Game& game, const Axis& axis, Level& level, int last) {
  if (axis.upwards)
    level.fill({0, 0}, {axis.length - 2 - last, level.columns - 1}, game.undecided);
  else
    level.fill({0, last + 1}, {level.rows - 1, level.columns - 1}, game.undecided);
}

/// Where the goal has its own columns, the last stretch needs room before them.
int latestSeam(const Game& game, const Axis& axis) {
  return axis.length - 1 - (game.isClimb() && !game.hasGravity() ? 2 : axis.extent / 2);
}

}  // namespace

Continued continued(const Game& game, const Level& level, int rows, int columns) {
  const Axis axis(game, rows, columns);
  const int added = axis.upwards ? rows - level.rows : columns - level.columns;
  if ((axis.upwards ? level.columns != columns : level.rows != rows) || added <= 0) {
    refuse("a level of ", level.rows, " x ", level.columns, " cannot be continued to ", rows, " x ", columns,
           "; it grows either to the right or upwards");
  }
  Level given = level;
  removeGoal(game, given);
  const Position corner{rows - level.rows, 0};
  const auto seam = seamOf(game, axis, given, corner, INT_MAX);
  if (!seam) refuse("the level cannot be continued: it has no start, or the player can get nowhere from it");
  Level partial = Level::filled(rows, columns, game.undecided);
  for (int i = 0; i < given.size(); ++i) partial[corner + given.position(i)] = given.tiles[i];
  cutAfter(game, axis, partial, axis.along(*seam));
  return {std::move(partial), *seam};
}

Canvas::Canvas(const Game& game, Level partial) : game_(&game), level_(std::move(partial)) {
  const Axis axis(game, level_);
  const int first = firstUndecided();
  const auto undecided = std::ranges::count(level_.tiles, game.undecided);
  growing_ = undecided == static_cast<std::ptrdiff_t>(axis.length - first) * (level_.size() / axis.length) &&
             (!game.win.reach || level_.tiles.find(game.goal.symbol) == std::string::npos);
  if (!growing_ || first == 0) return;
  seam_ = seamOf(game, axis, axis.part(level_, 0, first), axis.cornerOfPart(0, first), INT_MAX);
  growing_ = seam_ && axis.along(*seam_) >= first - axis.extent / 4;
}

int Canvas::firstUndecided() const {
  const Axis axis(*game_, level_);
  int first = axis.length;
  for (const Position at : level_.find(game_->undecided)) first = std::min(first, axis.along(at));
  return first;
}

int Canvas::offsetFor(int first) const {
  const Axis axis(*game_, level_);
  const int wanted = growing_ && seam_ ? axis.along(*seam_) - kContext : first - kContext - 1;
  return std::min(std::max(0, wanted), axis.length - axis.extent);
}

void Canvas::giveMarks(Stretch& stretch, int offset) const {
  const Game& game = *game_;
  const Axis axis(game, level_);
  const auto lacks = [&](TileSet tiles) {
    return level_.tiles.find_first_of(game.symbolsOf(tiles)) == std::string::npos;
  };
  if (lacks(game.is.start) && (offset <= 0 || stretch.share == 1))
    stretch.brief.placed |= game.setOf(game.start.symbol);
  if (stretch.share < 1) return;
  const TileSet goal = game.markTiles() & ~game.is.start;
  if (lacks(goal)) stretch.brief.placed |= goal;
  for (const char lock : game.symbolsOf(game.is.lock)) {
    const TileSet key = game.setOf(game.tile(lock).key);
    if (lacks(key) && (lock == game.goal.symbol || !lacks(game.setOf(lock)))) stretch.brief.placed |= key;
  }
}

Canvas::Stretch Canvas::next() const {
  const Game& game = *game_;
  const Axis axis(game, level_);
  const int first = firstUndecided();
  const int offset = offsetFor(first);
  Stretch stretch{.corner = axis.corner(offset),
                  .kept = Level::filled(game.rows, game.columns, game.undecided)};
  stretch.middle =
      axis.length <= axis.extent ? 0.5 : static_cast<double>(offset) / (axis.length - axis.extent);
  stretch.brief.routed = growing_ && (first == 0 || seam_);
  const TileSet things = game.markTiles() | game.is.pickup | game.is.crate | game.is.enemy |
                         game.setOf(game.feature().pattern.tiles[0]);
  const TileSet walls = game.allTiles() & ~game.is.open & ~things;
  int fresh = 0;
  for (int i = 0; i < stretch.kept.size(); ++i) {
    const Position at = stretch.corner + stretch.kept.position(i);
    TileSet allowed = game.hasGravity() || walls == 0
                          ? game.allTiles() & ~(things & ~game.setOf(game.empty()))
                          : walls & -walls;
    if (level_.contains(at)) {
      char& symbol = stretch.kept.tiles[i] = level_[at];
      if (stretch.brief.routed && game.among(game.is.start, symbol)) symbol = game.empty();
      if (stretch.brief.routed && at == seam_) symbol = game.start.symbol;
      allowed = symbol == game.undecided ? game.allowedAt(level_, at) : game.setOf(symbol);
      if (symbol == game.undecided && offset < 0 && at.column > game.start.columns.last)
        allowed &= ~game.is.start;
      fresh += level_[at] == game.undecided ? 1 : 0;
    }
    stretch.brief.allowed.push_back(allowed);
  }
  stretch.fresh = static_cast<double>(fresh) / stretch.kept.size();
  stretch.share =
      static_cast<double>(fresh) / static_cast<double>(std::ranges::count(level_.tiles, game.undecided));
  if (stretch.brief.routed)
    stretch.lead = seam_ ? std::max(0, axis.along(*seam_) - offset - kContext) : -std::min(0, offset);
  else
    giveMarks(stretch, offset);
  return stretch;
}

void Canvas::paste(const Stretch& stretch, const Level& made) {
  const Game& game = *game_;
  const Axis axis(game, level_);
  const int first = firstUndecided();
  const int end = offsetFor(first) + axis.extent;
  Level part = made;
  // The far edge of a stretch is no edge of the level.
  int last = end == axis.length ? end - 1 : end - 2;
  if (growing_ && end < axis.length) {
    removeGoal(game, part);
    seam_ = seamOf(game, axis, part, stretch.corner, latestSeam(game, axis));
    if (seam_ && axis.along(*seam_) <= first + kContext) seam_.reset();
    if (seam_) last = axis.along(*seam_);
  }
  for (int i = 0; i < part.size(); ++i) {
    const Position at = stretch.corner + part.position(i);
    if (level_.contains(at) && level_[at] == game.undecided && axis.along(at) <= last)
      level_[at] = part.tiles[i];
  }
}

}  // namespace tw
