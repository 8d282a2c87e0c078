#include "shared/planner/windows.hpp"

#include <algorithm>
#include <bit>
#include <unordered_set>

namespace tw {
namespace {

constexpr std::size_t kMostWindows = 8000;
constexpr char kBeyond = ' ';

}  // namespace

std::string Windows::learn(std::span<const Level> levels) {
  std::unordered_set<std::string> seen;
  std::string window(kTiles, kBeyond);
  for (const Level& level : levels) {
    for (int i = 0; i < (level.rows + 2) * level.columns; ++i) {
      const Position bottomRight = level.position(i);
      for (int place = 0; place < kTiles; ++place) {
        const Position at = bottomRight + offsetOf(place);
        window[place] = level.contains(at) ? level[at] : kBeyond;
      }
      seen.insert(window);
    }
    if (seen.size() > kMostWindows) return {};
  }
  std::vector<std::string> sorted(seen.begin(), seen.end());
  std::ranges::sort(sorted);
  return join(sorted, "");
}

Windows::Windows(const Game& game, std::string_view learned, TileSet planned) {
  if (learned.empty()) return;
  having_.resize(game.tiles.size() * kTiles);
  slots_.resize(std::bit_ceil(learned.size() / 2 + 8));
  for (; learned.size() >= kTiles; learned.remove_prefix(kTiles)) {
    Window window{};
    std::ranges::transform(learned.substr(0, kTiles), window.begin(), [&](char symbol) {
      return symbol == kBeyond ? game.tileCount() + 1 : game.indexOf(symbol);
    });
    Prefix prefix = kEmpty;
    for (int place = 0; place < kTiles; prefix = extended(prefix, window[place++])) {
      if (learned[place] == kBeyond) continue;
      if (has(planned, window[place])) having_[window[place] * kTiles + place].push_back(window);
      if (place < kTiles - 3) continue;
      auto& slot = slots_[slotOf(prefix)];
      slot = {prefix, slot.second | TileSet{1} << window[place]};
    }
  }
}

std::size_t Windows::slotOf(Prefix prefix) const {
  for (std::size_t slot = prefix * 0x9e3779b97f4a7c15 >> 40;; ++slot) {
    slot &= slots_.size() - 1;
    if (slots_[slot].first == prefix || slots_[slot].first == 0) return slot;
  }
}

}  // namespace tw
