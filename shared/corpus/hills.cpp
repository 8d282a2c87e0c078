#include "shared/corpus/hills.hpp"

#include <numeric>
#include <unordered_set>

#include "shared/judge/judge.hpp"

namespace tw {
namespace {

constexpr int kFlatWidth = 7;
constexpr int kObstacleWidth = 2;
constexpr int kPatience = 2000;  // levels in a row that are of no use

/// The row of the grass in each column.
std::vector<int> walkHeights(const Game& game, Random& random) {
  const Range heights{(game.rows + 2) / 3, game.rows * 3 / 4};
  int height = heights.first + random.below(heights.last - heights.first + 1);
  std::vector<int> surface;
  for (int column = 0; column < game.columns; ++column) {
    if (column > 0 && column % kFlatWidth == 0 && column + kFlatWidth <= game.columns) {
      const int next = height + 2 * random.below(2) - 1;
      if (heights.contains(next)) height = next;
    }
    surface.push_back(game.rows - height);
  }
  return surface;
}

/// A slope takes the end of the higher flat.
Level layGround(const Game& game, std::span<const int> surface) {
  Level level = Level::filled(game.rows, game.columns, '-');
  for (int column = 0; column < game.columns; ++column) {
    const int row = surface[column];
    level.fill({row, column}, {game.rows - 1, column}, 'X');
    const bool up = column > 0 && surface[column - 1] > row;
    const bool down = column + 1 < game.columns && surface[column + 1] > row;
    level[{row, column}] = up ? '<' : (down ? '>' : 'o');
    if (up || down) level[{row + 1, column}] = up ? '[' : ']';
  }
  return level;
}

int within(Range range, Random& random) { return range.first + random.below(range.last - range.first + 1); }

}  // namespace

Level makeHills(const Game& game, const HillSettings& settings, int obstacles, Random& random) {
  const std::vector<int> surface = walkHeights(game, random);
  Level level = layGround(game, surface);

  // The first flat and the last stay clear, for the start and the flag. The others hold one thing each.
  std::vector<int> flats(std::max(0, game.columns / kFlatWidth - 2));
  if (obstacles + settings.gaps.last > std::ssize(flats)) {
    refuse("a level of ", game.columns, " columns has room for ", flats.size(), " obstacles and gaps, not ",
           obstacles + settings.gaps.last);
  }
  std::iota(flats.begin(), flats.end(), 1);
  random.shuffle(flats);
  // There is grass on both sides of it, even where the flat ends in slopes.
  const auto place = [&](int flat, int width) {
    return flat * kFlatWidth + within({2, kFlatWidth - 2 - width}, random);
  };
  const int gaps = within(settings.gaps, random);
  for (int i = 0; i < obstacles; ++i) {
    const int left = place(flats[i], kObstacleWidth);
    const int top = surface[left] - within(settings.obstacleHeights, random);
    level.fill({top, left}, {surface[left], left + kObstacleWidth - 1}, 'X');
    level.fill({top, left}, {top, left + kObstacleWidth - 1}, 'o');
  }
  for (int i = obstacles; i < obstacles + gaps; ++i) {
    const int width = within(settings.gapWidths, random);
    const int left = place(flats[i], width);
    level.fill({0, left}, {game.rows - 1, left + width - 1}, '-');
  }
  for (const Mark& mark : {game.start, game.goal}) {
    const int column = within(mark.columns, random);
    level[{surface[column] - 1, column}] = mark.symbol;
  }
  return level;
}

std::vector<Level> makeDistinctHills(const Game& game, const HillSettings& settings, int obstacles, int count,
                                     std::uint64_t seed, const std::function<void()>& made) {
  Random random(seed, obstacles);
  Judge judge(game);
  std::unordered_set<std::string> seen;
  std::vector<Level> levels;
  for (int useless = 0; std::ssize(levels) < count; ++useless) {
    if (useless == kPatience) {
      refuse("the generator ran out of new, playable levels with ", counted(obstacles, game.feature().noun),
             " after ", grouped(std::ssize(levels)), "; ask for fewer");
    }
    Level level = makeHills(game, settings, obstacles, random);
    if (!seen.insert(level.tiles).second) continue;
    if (const Verdict verdict = judge(level); !verdict.playable() || verdict.features != obstacles) continue;
    levels.push_back(std::move(level));
    useless = 0;
    if (made) made();
  }
  return levels;
}

}  // namespace tw
