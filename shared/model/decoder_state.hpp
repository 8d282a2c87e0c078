// A level that the LSTM is writing a column at a time, and what the network is told about it.
// Training and sampling both go through this class, so the network sees the same in both.
#pragma once

#include "shared/engine/frontier.hpp"
#include "shared/model/model.hpp"

namespace tw {

/// Where the next column is meant to be, and how many features are still owed.
struct Conditioning {
  int position = 0;  // a column of a level of the game's own width
  int owed = 0;
};

class DecoderState {
 public:
  DecoderState(const Model& model, int columns);

  /// The global features, for the LSTM: the last column, which of its tiles connect to the start and to the
  /// goal, the position, and the plan (features owed, start placed, goal placed).
  static int globalWidth(const Model& model);
  /// The local features, for the head at one row: the same for the nearest tiles of the last column, and the
  /// plan.
  static int localWidth(const Model& model);
  /// Sets the ones among the zeros of `global` and `local`.
  void observe(Conditioning conditioning, std::span<float> global, std::span<float> local) const;

  /// Adds a column, given as tile indices from the top down.
  void append(std::span<const float> tiles);
  /// Adds the next column of a known level.
  void append(const Level& known);

  const Level& level() const { return level_; }
  int written() const { return written_; }
  bool finished() const { return written_ == level_.columns; }
  int features() const { return features_; }
  /// Whether no way of going on can make the level playable.
  bool doomed() const;

 private:
  void takeInColumn();

  const Model* model_;
  const Game* game_;
  Level level_;
  int written_ = 0;
  int features_ = 0;
  int starts_ = 0;
  int goals_ = 0;
  Position goal_;
  Frontier fromStart_;
  Frontier fromGoal_;
};

}  // namespace tw
