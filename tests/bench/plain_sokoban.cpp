#include "tests/bench/plain_sokoban.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <unordered_set>

namespace tw {
namespace {

/// The player's tile, then the crates' in order.
using Packed = std::array<std::uint8_t, 8>;

std::vector<bool> liveSquares(const Level& level, const std::array<int, 4>& steps) {
  std::vector<bool> live(level.size());
  std::vector<int> todo;
  for (const Position at : level.findAny(".*+")) live[todo.emplace_back(level.index(at))] = true;
  while (!todo.empty()) {
    const int square = todo.back();
    todo.pop_back();
    for (const int step : steps) {
      const int before = square - step;
      if (!live[before] && level.tiles[before] != '#' && level.tiles[before - step] != '#')
        live[todo.emplace_back(before)] = true;
    }
  }
  return live;
}

}  // namespace

int plainFewestMoves(const Level& level) {
  const std::array steps{1, -1, level.columns, -level.columns};
  const std::vector<bool> live = liveSquares(level, steps);
  const auto packed = [&](std::string_view symbols) {
    Packed state{static_cast<std::uint8_t>(level.index(level.findAny("@+").front()))};
    std::ranges::transform(level.findAny(symbols), state.begin() + 1,
                           [&](Position at) { return level.index(at); });
    return state;
  };
  const Packed solved = packed(".*+");
  const auto count = std::ssize(level.findAny("$*"));
  std::vector<Packed> layer{packed("$*")};
  std::unordered_set<std::uint64_t> seen{std::bit_cast<std::uint64_t>(layer.front())};
  for (int moves = 0; !layer.empty(); ++moves) {
    std::vector<Packed> next;
    for (const Packed& state : layer) {
      if (std::equal(state.begin() + 1, state.end(), solved.begin() + 1)) return moves;
      for (const int step : steps) {
        Packed after = state;
        const int to = after[0] += step;
        if (level.tiles[to] == '#') continue;
        const std::span crates(after.begin() + 1, count);
        if (const auto crate = std::ranges::find(crates, to); crate != crates.end()) {
          if (!live[to + step] || std::ranges::count(crates, to + step) > 0) continue;
          *crate = to + step;
          for (int i = 1; i < count; ++i) {
            for (int j = i; j > 0 && crates[j - 1] > crates[j]; --j) std::swap(crates[j - 1], crates[j]);
          }
        }
        if (seen.insert(std::bit_cast<std::uint64_t>(after)).second) next.push_back(after);
      }
    }
    layer = std::move(next);
  }
  return -1;
}

}  // namespace tw
