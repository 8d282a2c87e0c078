#include "shared/judge/measures.hpp"

#include <algorithm>
#include <cmath>

#include "shared/judge/floor.hpp"
#include "shared/sim/clumsy_player.hpp"

namespace tw {
namespace {

using Value = std::optional<double>;

int countOf(std::string_view tiles, std::string_view symbols) {
  int count = 0;
  for (const char symbol : symbols) {
    for (const char tile : tiles) count += tile == symbol ? 1 : 0;
  }
  return count;
}

int solidIn(const Game& game, std::string_view tiles) {
  int count = 0;
  for (const char tile : tiles) count += game.isOpen(tile) ? 0 : 1;
  return count;
}

Value count(const Subject& subject, const Measure& measure) {
  return countOf(subject.level.tiles, measure.tiles);
}

Value pattern(const Subject& subject, const Measure& measure) {
  // Searching for the empty tile would stop nearly everywhere.
  const std::size_t first = measure.pattern.tiles.find_first_not_of(subject.game.empty());
  return subject.level.count(
      measure.pattern, measure.pattern.position(first == std::string::npos ? 0 : static_cast<int>(first)));
}

Value path(const Subject& subject, const Measure& /*measure*/) {
  std::size_t tiles = 0;
  for (const Move& move : subject.solution) tiles += move.tiles.size() - 1;
  return tiles;
}

Value leg(const Subject& subject, const Measure& measure) {
  std::optional<int> since;
  for (const Move& move : subject.solution) {
    for (const Position& at : move.tiles) {
      if (since && &at != move.tiles.data()) ++*since;
      if (since && subject.level[at] == measure.to) return *since;
      if (!since && subject.level[at] == measure.from) since = 0;
    }
  }
  return std::nullopt;
}

template <Action kAction>
Value actions(const Subject& subject, const Measure& /*measure*/) {
  return std::ranges::count(subject.solution, kAction, &Move::action);
}

Value regions(const Subject& subject, const Measure& /*measure*/) {
  return countRegions(subject.game, subject.level);
}

Value longest(const Subject& subject, const Measure& /*measure*/) {
  return longestPath(subject.game, subject.level);
}

Value symmetry(const Subject& subject, const Measure& /*measure*/) {
  const Level& level = subject.level;
  int alike = 0;
  for (int row = 0; row < level.rows; ++row) {
    const std::string_view tiles = level.row(row);
    for (int column = 0; column < level.columns / 2; ++column)
      alike += tiles[column] == tiles[level.columns - 1 - column] ? 1 : 0;
  }
  const int pairs = level.rows * (level.columns / 2);
  return pairs == 0 ? 1 : static_cast<double>(alike) / pairs;
}

Value density(const Subject& subject, const Measure& /*measure*/) {
  return static_cast<double>(solidIn(subject.game, subject.level.tiles)) / subject.level.size();
}

/// From the residual of the line through the columns' counts of solid tiles.
Value linearity(const Subject& subject, const Measure& /*measure*/) {
  const Level& level = subject.level;
  double x = 0, y = 0, xx = 0, xy = 0, yy = 0;
  for (int column = 0; column < level.columns; ++column) {
    int height = 0;
    for (int row = 0; row < level.rows; ++row) height += subject.game.isOpen(level[{row, column}]) ? 0 : 1;
    x += column;
    y += height;
    xx += column * column;
    xy += column * height;
    yy += height * height;
  }
  const double n = level.columns;
  const double covariance = xy - x * y / n;
  const double explained = level.columns > 1 ? covariance * covariance / (xx - x * x / n) : 0;
  return 1 / (1 + std::sqrt(std::max(0.0, yy - y * y / n - explained) / n));
}

Value leniency(const Subject& subject, const Measure& /*measure*/) {
  const Level& level = subject.level;
  return static_cast<double>(solidIn(subject.game, level.row(level.rows - 1))) / level.columns;
}

Value difficulty(const Subject& subject, const Measure& /*measure*/) {
  return failureRate(subject.game, subject.level, subject.solution);
}

using enum MeasureKind::Of;
using enum MeasureKind::Values;

constexpr MeasureKind kKinds[]{
    {"count", count, kLevel, kWhole, "how many the level has", "", "tiles noun"},
    {"pattern", pattern, kLevel, kWhole, "how many the level has", "", "pattern noun"},
    {"path", path, kSolution, kWhole, "the tiles that the solution moves through"},
    {"leg", leg, kSolution, kWhole, "the tiles on that part of the solution", "", "from to"},
    {"jumps", actions<Action::kJump>, kSolution, kWhole, "in the solution", "jump"},
    {"pushes", actions<Action::kPush>, kSolution, kWhole, "in the solution", "push"},
    {"digs", actions<Action::kDig>, kSolution, kWhole, "in the solution", "dig"},
    {"regions", regions, kLevel, kWhole, "separate areas of floor", "region"},
    {"longest-path", longest, kLevel, kWhole, "between two far tiles of floor"},
    {"symmetry", symmetry, kLevel, kShare, "the share of tiles that mirror the other side"},
    {"density", density, kLevel, kShare, "the share of solid tiles"},
    {"linearity", linearity, kLevel, kShare, "1 is an even outline"},
    {"leniency", leniency, kLevel, kShare, "the share of columns with no pit"},
    {"difficulty", difficulty, kSolution, kShare, "how often a clumsy player fails"},
};

}  // namespace

std::span<const MeasureKind> measureKinds() { return kKinds; }

}  // namespace tw
