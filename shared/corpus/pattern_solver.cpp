#include "shared/corpus/pattern_solver.hpp"

#include <algorithm>
#include <bit>
#include <set>
#include <utility>

#include "shared/base/error.hpp"

namespace tw {
namespace {

constexpr std::array<Position, 4> kDirections{{{0, 1}, {0, -1}, {1, 0}, {-1, 0}}};
constexpr int kMaxWords = kMaxPatterns / 64;

void insert(std::uint64_t* set, std::ptrdiff_t member) {
  set[member / 64] |= std::uint64_t{1} << (member % 64);
}

/// Whether two windows agree where they overlap, with `b` one step from `a`.
bool overlapAgrees(const Level& a, const Level& b, Position step) {
  for (int i = 0; i < b.size(); ++i) {
    const Position inA = b.position(i) + step;
    if (a.contains(inA) && a[inA] != b.tiles[i]) return false;
  }
  return true;
}

}  // namespace

PatternTable::PatternTable(const Game& game, const PairRules& pairs) : game_(&game) { useSingleTiles(pairs); }

PatternTable::PatternTable(const Game& game, const Recipe& recipe, std::span<const Level> examples)
    : game_(&game) {
  if (!recipe.windows) {
    useSingleTiles(learnPairs(game, examples));
  } else {
    side_ = 3;
    std::set<std::string> windows;
    for (const Level& example : examples) {
      for (int row = 0; row + side_ <= example.rows; ++row) {
        for (int column = 0; column + side_ <= example.columns; ++column) {
          windows.insert(example.window({row, column}, side_, side_).tiles);
        }
      }
      if (windows.size() > kMaxPatterns)
        refuse("it has more 3 x 3 patterns than the limit of ", kMaxPatterns);
    }
    if (windows.empty()) refuse("it is smaller than one 3 x 3 pattern");
    for (const std::string& tiles : windows) patterns_.push_back({side_, side_, tiles});
    link(overlapAgrees);
  }
  if (recipe.keepRows) keepRowsOf(examples);
}

void PatternTable::useSingleTiles(const PairRules& pairs) {
  for (const Tile& tile : game_->tiles) patterns_.push_back(Level::filled(1, 1, tile.symbol));
  link([&](const Level& a, const Level& b, Position step) {
    const bool forward = step.row + step.column > 0;
    const auto& follows = step.row == 0 ? pairs.rightOf : pairs.below;
    return (follows[game_->indexOf((forward ? a : b).tiles[0])] & game_->setOf((forward ? b : a).tiles[0])) !=
           0;
  });
}

void PatternTable::link(const std::function<bool(const Level&, const Level&, Position)>& fit) {
  const int count = patternCount();
  words_ = (count + 63) / 64;
  neighbours_.resize(setAt(kDirections.size(), 0, count));
  twins_.resize(neighbours_.size());
  for (int direction = 0; direction < std::ssize(kDirections); ++direction) {
    for (int a = 0; a < count; ++a) {
      Word* ofA = &neighbours_[setAt(direction, a, count)];
      for (int b = 0; b < count; ++b) {
        if (fit(patterns_[a], patterns_[b], kDirections[direction])) insert(ofA, b);
      }
      for (int b = 0; b <= a; ++b) {
        if (!std::equal(ofA, ofA + words_, &neighbours_[setAt(direction, b, count)])) continue;
        insert(&twins_[setAt(direction, a, count)], b);
        insert(&twins_[setAt(direction, b, count)], a);
      }
    }
  }
  withTile_.resize(setAt(side_ * side_, 0, game_->tileCount()));
  for (int pattern = 0; pattern < count; ++pattern) {
    for (int place = 0; place < side_ * side_; ++place) {
      const int tile = game_->indexOf(patterns_[pattern].tiles[place]);
      insert(&withTile_[setAt(place, tile, game_->tileCount())], pattern);
    }
  }
}

void PatternTable::keepRowsOf(std::span<const Level> examples) {
  inRow_.resize(setAt(game_->rows, 0, 1));
  for (int row = 0; row + side_ <= game_->rows; ++row) {
    for (const Level& example : examples) {
      for (int column = 0; column + side_ <= example.columns && side_ <= example.rows; ++column) {
        const Level window = example.window({exampleRow(*game_, example, row), column}, side_, side_);
        insert(&inRow_[setAt(row, 0, 1)], std::ranges::find(patterns_, window) - patterns_.begin());
      }
    }
  }
}

PatternSolver::PatternSolver(const PatternTable& table, int rows, int columns)
    : table_(&table),
      rows_(rows),
      columns_(columns),
      down_(rows - table.side_ + 1),
      across_(columns - table.side_ + 1),
      candidates_(table.setAt(down_, 0, across_), ~Word{0}),
      queued_(static_cast<std::size_t>(down_) * across_) {
  std::array<Word, kMaxWords> every{};
  for (int pattern = 0; pattern < table.patternCount(); ++pattern) insert(every.data(), pattern);
  for (int window = 0; window < down_ * across_; ++window) {
    narrow(window, table.inRow_.empty() ? every.data() : &table.inRow_[table.setAt(window / across_, 0, 1)]);
    if (std::exchange(queued_[window], 1) == 0) changed_.push_back(window);
  }
  const Level size{rows, columns, {}};
  requireEverywhere([&](Position at) { return table.game_->allowedAt(size, at); });
}

std::pair<int, int> PatternSolver::locate(Position at) const {
  const int row = std::min(at.row, down_ - 1);
  const int column = std::min(at.column, across_ - 1);
  return {row * across_ + column, (at.row - row) * table_->side_ + at.column - column};
}

TileSet PatternSolver::allowed(Position at) const {
  const auto [window, place] = locate(at);
  const int tiles = table_->game_->tileCount();
  const Word* candidates = &candidates_[table_->setAt(window, 0, 1)];
  const Word* showing = &table_->withTile_[table_->setAt(place, 0, tiles)];
  TileSet result = 0;
  for (int tile = 0; tile < tiles; ++tile) {
    Word common = 0;
    for (int w = 0; w < table_->words_; ++w) common |= candidates[w] & *showing++;
    result |= static_cast<TileSet>(common != 0) << tile;
  }
  return result;
}

void PatternSolver::exclude(Position at, TileSet tiles) {
  const auto [window, place] = locate(at);
  std::array<Word, kMaxWords> keep;  // only the first words_ are used
  std::fill_n(keep.begin(), table_->words_, ~Word{0});
  for (tiles &= table_->game_->allTiles(); tiles != 0; tiles &= tiles - 1) {
    const int tile = std::countr_zero(tiles);
    const Word* showing = &table_->withTile_[table_->setAt(place, tile, table_->game_->tileCount())];
    for (int w = 0; w < table_->words_; ++w) keep[w] &= ~showing[w];
  }
  narrow(window, keep.data());
}

bool PatternSolver::require(Position at, TileSet tiles) {
  exclude(at, ~tiles);
  return propagate();
}

bool PatternSolver::requireEverywhere(const std::function<TileSet(Position)>& tiles) {
  for (int row = 0; row < rows_; ++row) {
    for (int column = 0; column < columns_; ++column) exclude({row, column}, ~tiles({row, column}));
  }
  return propagate();
}

void PatternSolver::narrow(int window, const Word* keep) {
  Word* candidates = &candidates_[table_->setAt(window, 0, 1)];
  Word lost = 0;
  Word left = 0;
  for (int w = 0; w < table_->words_; ++w) {
    lost |= candidates[w] & ~keep[w];
    left |= candidates[w] &= keep[w];
  }
  if (left == 0) solvable_ = false;
  if (lost != 0 && std::exchange(queued_[window], 1) == 0) changed_.push_back(window);
}

bool PatternSolver::propagate() {
  // With the length of a set known to the compiler, the sets stay in registers.
  switch (table_->words_) {
    case 1:
      return propagateWith<1>();
    case 2:
      return propagateWith<2>();
    case 3:
      return propagateWith<3>();
    default:
      return propagateWith<kMaxWords>();
  }
}

template <int kWords>
bool PatternSolver::propagateWith() {
  const int words = kWords == kMaxWords ? table_->words_ : kWords;
  const auto settled = [&](int window) {
    int count = queued_[window];
    for (int w = 0; w < words; ++w) {
      const Word bits = candidates_[window * words + w];
      count += (bits != 0 ? 1 : 0) + ((bits & (bits - 1)) != 0 ? 1 : 0);
    }
    return count == 1;
  };
  // First in, first out: a window's neighbours then often change once instead of many times.
  for (std::size_t next = 0; next < changed_.size() && solvable_; ++next) {
    const int window = changed_[next];
    queued_[window] = 0;
    const Position at{window / across_, window % across_};
    for (int direction = 0; direction < std::ssize(kDirections); ++direction) {
      const Position beside = at + kDirections[direction];
      if (beside.row < 0 || beside.row >= down_ || beside.column < 0 || beside.column >= across_) continue;
      const int other = beside.row * across_ + beside.column;
      if (settled(other)) continue;  // it has already narrowed this window to what fits it
      const Word* neighbours = &table_->neighbours_[table_->setAt(direction, 0, table_->patternCount())];
      const Word* twins = &table_->twins_[table_->setAt(direction, 0, table_->patternCount())];
      std::array<Word, kWords> supported{};
      for (int w = 0; w < words; ++w) {
        for (Word rest = candidates_[window * words + w]; rest != 0;) {
          const int set = (64 * w + std::countr_zero(rest)) * words;
          for (int i = 0; i < words; ++i) supported[i] |= neighbours[set + i];
          rest &= ~twins[set + w];
        }
      }
      narrow(other, supported.data());
    }
  }
  changed_.clear();
  return solvable_;
}

}  // namespace tw
