#include "shared/score/patterns.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tw {
namespace {

/// Whether `test` holds for each 3 x 3 window, given as a number. One that repeats the last is passed over.
bool allWindows(const Game& game, const Level& level, const auto& test) {
  constexpr int kTileBits = 5;
  constexpr int kWindowBits = 9 * kTileBits;
  static_assert(kMaxTiles <= 1 << kTileBits);
  for (int row = 0; row + 3 <= level.rows; ++row) {
    const std::array lines{level.row(row), level.row(row + 1), level.row(row + 2)};
    // Sky and earth repeat the rows above.
    if (row > 0 && lines[2] == lines[1] && lines[1] == lines[0] && lines[0] == level.row(row - 1)) continue;
    std::uint64_t window = 0;
    for (int column = 0; column < level.columns; ++column) {
      const std::uint64_t last = window;
      for (const std::string_view line : lines) window = window << kTileBits | game.indexOf(line[column]);
      window &= (std::uint64_t{1} << kWindowBits) - 1;
      if ((column == 2 || (column > 2 && window != last)) && !test(window)) return false;
    }
  }
  return true;
}

}  // namespace

void PatternCounts::add(const Game& game, const Level& level) {
  const std::size_t base = game.tiles.size();
  counts_.resize(base * base * base * base);
  for (int row = 1; row < level.rows; ++row) {
    const std::string_view upper = level.row(row - 1);
    const std::string_view lower = level.row(row);
    // Rows that repeat the pair above are counted with it.
    int alike = 1;
    for (; upper == lower && row + 1 < level.rows && level.row(row + 1) == lower; ++row) ++alike;
    std::size_t left = 0;
    for (int column = 0; column < level.columns; ++column) {
      const std::size_t right = game.indexOf(upper[column]) * base + game.indexOf(lower[column]);
      if (column > 0) counts_[left * base * base + right] += alike;
      left = right;
    }
  }
}

double PatternCounts::divergenceOf(const PatternCounts& samples) const {
  constexpr double kSmoothing = 1e-5;
  double ownTotal = 0;
  double sampleTotal = 0;
  double sum = 0;
  for (std::size_t i = 0; i < std::min(counts_.size(), samples.counts_.size()); ++i) {
    if (counts_[i] == 0 && samples.counts_[i] == 0) continue;
    const double p = static_cast<double>(counts_[i]) + kSmoothing;
    const double q = static_cast<double>(samples.counts_[i]) + kSmoothing;
    ownTotal += p;
    sampleTotal += q;
    sum += p * std::log(p / q);
  }
  return ownTotal == 0 ? 0 : std::max(0.0, sum / ownTotal + std::log(sampleTotal / ownTotal));
}

std::size_t WindowSet::slotOf(std::uint64_t window) const {
  for (std::size_t slot = window * 0x9e3779b97f4a7c15 >> 32;; ++slot) {
    slot &= slots_.size() - 1;
    if (slots_[slot] == window || slots_[slot] == kFree) return slot;
  }
}

void WindowSet::add(const Game& game, const Level& level) {
  allWindows(game, level, [&](std::uint64_t window) {
    if (std::exchange(slots_[slotOf(window)], window) != kFree || 4 * ++count_ < slots_.size()) return true;
    for (const std::uint64_t known : std::exchange(slots_, std::vector(2 * slots_.size(), kFree))) {
      if (known != kFree) slots_[slotOf(known)] = known;
    }
    return true;
  });
}

bool WindowSet::holdsAllOf(const Game& game, const Level& level) const {
  return allWindows(game, level, [&](std::uint64_t window) { return slots_[slotOf(window)] == window; });
}

}  // namespace tw
