#include "shared/import/segments.hpp"

#include <algorithm>
#include <unordered_set>

#include "shared/base/random.hpp"
#include "shared/import/marks.hpp"
#include "shared/judge/judge.hpp"
#include "shared/judge/pair_rules.hpp"

namespace tw {
namespace {

/// Windows move closer together only while all of them stay within this.
constexpr std::int64_t kMostTilesCut = 25'000'000;

/// Where windows of `size` begin along `length`, the last one flush with the end.
std::vector<int> offsets(int length, int size, int windowsPerSize) {
  std::vector<int> found;
  for (int at = 0; at < length - size; at += std::max(1, size / windowsPerSize)) found.push_back(at);
  found.push_back(std::max(0, length - size));
  return found;
}

class Cutter {
 public:
  Cutter(const Game& game, int windowsPerSize) : game_(game), judge_(game), windowsPerSize_(windowsPerSize) {}

  /// The sound segments of a file's levels that no earlier file had.
  std::vector<Level> cut(std::span<const Level> levels, Segments& tally) {
    std::vector<Level> sound;
    for (const Level& level : levels) {
      for (const int row : offsets(level.rows, game_.rows, windowsPerSize_)) {
        for (const int column : offsets(level.columns, game_.columns, windowsPerSize_)) {
          ++tally.cut;
          if (auto segment = segmentAt(level, {row, column}, tally.leftOut))
            sound.push_back(*std::move(segment));
        }
      }
    }
    return sound;
  }

 private:
  std::optional<Level> segmentAt(const Level& level, Position corner, LeftOut& leftOut) {
    Level segment =
        level.window(corner, std::min(level.rows, game_.rows), std::min(level.columns, game_.columns));
    const auto leaveOut = [](std::int64_t& reason) {
      ++reason;
      return std::nullopt;
    };
    if (lacksGround(segment, level.rows - segment.rows - corner.row)) return leaveOut(leftOut.groundless);
    closeCuts(segment, level, corner);
    if (!isWellFormed(game_, anyPairs(), segment)) return leaveOut(leftOut.illFormed);
    // A level that only lost some sky keeps its own marks.
    if (segment.columns < level.columns || (segment.rows < level.rows && lacksMarks(game_, segment))) {
      for (const Mark& mark : game_.marks()) std::ranges::replace(segment.tiles, mark.symbol, game_.empty());
    }
    segment = withMarks(game_, std::move(segment));
    if (!judge_(segment).playable()) return leaveOut(leftOut.unplayable);
    if (!seen_.insert(segment.tiles).second) return leaveOut(leftOut.repeated);
    return segment;
  }

  /// In a side-on game, a window above the bottom one counts only as a storey of its own, with half a floor.
  bool lacksGround(const Level& segment, int rowsBelow) const {
    if (rowsBelow == 0 || !game_.hasGravity() || game_.isClimb()) return false;
    const auto open = [&](char symbol) { return game_.isOpen(symbol); };
    return 2 * rowsBelow < segment.rows ||
           2 * std::ranges::count_if(segment.row(segment.rows - 1), open) > segment.columns;
  }

  void closeCuts(Level& segment, const Level& level, Position corner) const {
    const char wall = game_.alphabet().wall;
    if (wall == 0) return;
    const Position last{segment.rows - 1, segment.columns - 1};
    if (corner.row > 0) segment.fill({0, 0}, {0, last.column}, wall);
    if (corner.column > 0) segment.fill({0, 0}, {last.row, 0}, wall);
    if (corner.row + segment.rows < level.rows) segment.fill({last.row, 0}, last, wall);
    if (corner.column + segment.columns < level.columns) segment.fill({0, last.column}, last, wall);
  }

  const Game& game_;
  Judge judge_;
  int windowsPerSize_;
  std::unordered_set<std::string> seen_;
};

using ByFile = std::vector<std::vector<Level>>;

/// One from each file in turn, in an order of files that favours none.
std::vector<Level> takeInTurn(ByFile candidates, int wanted, Random random, Segments& tally) {
  std::vector<std::size_t> files;
  for (std::size_t file = 0; file < candidates.size(); ++file) {
    random.shuffle(candidates[file]);
    if (!candidates[file].empty()) files.push_back(file);
  }
  random.shuffle(files);
  std::vector<Level> taken;
  while (!files.empty()) {
    for (const std::size_t file : files) {
      const bool room = std::ssize(taken) < wanted;
      if (room) taken.push_back(std::move(candidates[file].back()));
      ++(room ? tally.fromFile[file] : tally.leftOut.surplus);
      candidates[file].pop_back();
    }
    std::erase_if(files, [&](std::size_t file) { return candidates[file].empty(); });
  }
  return taken;
}

Segments choose(const Game& game, std::span<const int> classes, std::span<const std::vector<Level>> files,
                int perClass, std::uint32_t seed, int windowsPerSize) {
  static constexpr std::array kOneClass{CorpusClass::kAnyCount};
  const bool anyCount = classes.empty();
  if (anyCount) classes = kOneClass;
  Segments chosen{.fromFile = std::vector<std::int64_t>(files.size())};
  Cutter cutter(game, windowsPerSize);
  std::vector<ByFile> byClass(classes.size(), ByFile(files.size()));
  for (std::size_t file = 0; file < files.size(); ++file) {
    for (Level& segment : cutter.cut(files[file], chosen)) {
      const auto kind = anyCount ? classes.begin() : std::ranges::find(classes, game.countFeatures(segment));
      if (segment.size() < game.rows * game.columns) {
        ++chosen.leftOut.tooSmall;
      } else if (kind == classes.end()) {
        ++chosen.leftOut.inNoClass;
      } else {
        byClass[kind - classes.begin()][file].push_back(segment);
      }
      chosen.examples.push_back(std::move(segment));
    }
  }
  for (std::size_t i = 0; i < byClass.size(); ++i) {
    chosen.corpus.push_back(
        {{true, classes[i]}, takeInTurn(std::move(byClass[i]), perClass, Random(seed, i), chosen)});
  }
  return chosen;
}

}  // namespace

Segments chooseSegments(const Game& game, std::span<const int> classes,
                        std::span<const std::vector<Level>> files, int perClass, std::uint32_t seed) {
  const auto full = [&](const CorpusPart& part) { return std::ssize(part.levels) == perClass; };
  for (int windowsPerSize = 4;; windowsPerSize *= 2) {
    Segments chosen = choose(game, classes, files, perClass, seed, windowsPerSize);
    const bool closest = 2 * windowsPerSize > std::max(game.rows, game.columns);
    if (closest || std::ranges::all_of(chosen.corpus, full) ||
        chosen.cut * game.rows * game.columns > kMostTilesCut)
      return chosen;
  }
}

std::string describe(const Game& game, std::span<const int> classes, const LeftOut& leftOut) {
  const std::pair<std::int64_t, std::string> reasons[]{
      {leftOut.groundless, text("from above the bottom ", game.rows, " rows, which hold the ground")},
      {leftOut.illFormed, "with a tile on an edge where the game allows none of its kind"},
      {leftOut.unplayable, "unplayable"},
      {leftOut.repeated, "repeated"},
      {leftOut.tooSmall, text("smaller than ", game.rows, " x ", game.columns)},
      {leftOut.inNoClass, text("whose count of ", plural(game.feature().noun),
                               " is none of the game's classes (", join(classes, ", "), ')')},
      {leftOut.surplus, "past the limit of a class"}};
  std::vector<std::string> parts;
  for (const auto& [count, reason] : reasons) {
    if (count > 0) parts.push_back(text(grouped(count), ' ', reason));
  }
  return join(parts, "; ");
}

}  // namespace tw
