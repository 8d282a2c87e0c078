#include "shared/corpus/tile_odds.hpp"

#include <algorithm>
#include <numeric>

namespace tw {
namespace {

// Two more neighbours for each narrower context; all are filled before the tile itself.
constexpr std::array<Position, 6> kNeighbours{{{0, -1}, {1, 0}, {1, -1}, {-1, -1}, {0, -2}, {2, 0}}};
constexpr int kBitsPerNeighbour = 8;

}  // namespace

std::array<std::uint64_t, TileOdds::kContexts> TileOdds::contexts(const Level& level, Position position,
                                                                  int row) const {
  std::array<std::uint64_t, kContexts> keys{};
  std::uint64_t key = keys[0] = byRow_ ? row : 0;
  for (std::size_t i = 0; i < kNeighbours.size(); ++i) {
    const Position at = position + kNeighbours[i];
    key = key << kBitsPerNeighbour | (level.contains(at) ? static_cast<unsigned char>(level[at]) : 0);
    keys[1 + i / 2] = key;
  }
  return keys;
}

TileOdds::TileOdds(const Game& game, std::span<const Level> examples, bool byRow) : byRow_(byRow) {
  for (const Level& example : examples) {
    for (int i = 0; i < example.size(); ++i) {
      const Position at = example.position(i);
      const auto keys = contexts(example, at, example.rows - 1 - at.row);
      for (int order = 0; order < kContexts; ++order) ++odds_[order][keys[order]][game.indexOf(example[at])];
    }
  }
  // Witten-Bell smoothing: a context seen rarely leans on the next wider one.
  std::fill_n(even_.begin(), game.tileCount(), 1.F / static_cast<float>(game.tileCount()));
  for (int order = 0; order < kContexts; ++order) {
    for (auto& [key, weights] : odds_[order]) {
      const TileWeights& wider = order == 0 ? even_ : odds_[order - 1].at(key >> (2 * kBitsPerNeighbour));
      const float seen = std::accumulate(weights.begin(), weights.end(), 0.F);
      const auto kinds = static_cast<float>(kMaxTiles - std::ranges::count(weights, 0.F));
      for (int tile = 0; tile < kMaxTiles; ++tile) {
        weights[tile] = (weights[tile] + kinds * wider[tile]) / (seen + kinds);
      }
    }
  }
}

const TileWeights& TileOdds::at(const Level& level, Position position) const {
  const auto keys = contexts(level, position, level.rows - 1 - position.row);
  for (int order = kContexts - 1; order >= 0; --order) {
    if (const auto found = odds_[order].find(keys[order]); found != odds_[order].end()) return found->second;
  }
  return even_;
}

}  // namespace tw
