// What the LSTM is asked for at each column of a request: a width other than the one it was trained
// on, and tiles to keep.
#pragma once

#include "shared/model/decoder_state.hpp"
#include "shared/model/sampler.hpp"

namespace tw {

class Constraints {
 public:
  /// Refuses kept tiles that no well-formed level can hold.
  Constraints(const Model& model, const Request& request);

  int columns() const { return static_cast<int>(positions_.size()); }
  /// The feature count of sample `number`.
  int asked(std::int64_t number) const;
  /// If so, that count only guides the network.
  bool takesAnyCount() const { return !undecidedFrom_.empty(); }
  Conditioning conditioning(const DecoderState& decoder, int asked) const;
  /// Rules out, through the noise, the tiles of a column that the request does not allow.
  void restrict(int column, std::span<float> noise) const;

 private:
  void keep(const PairRules& pairs, const Level& partial);
  void confine(const Mark& mark);

  const Game* game_;
  std::span<const int> classes_;
  std::optional<int> features_;
  std::vector<int> positions_;
  std::vector<int> lapEnds_;    // by column: where the positions next jump back, or the width
  std::vector<int> keptAhead_;  // by column: kept features that begin after it
  int keptFeatures_ = 0;
  std::vector<int> undecidedFrom_;  // by column, for Request::anyCount: columns with a tile still to draw
  std::vector<TileSet> allowed_;    // column by column; empty when anything goes
};

}  // namespace tw
