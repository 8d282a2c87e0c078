#include "shared/model/constraints.hpp"

#include <algorithm>
#include <numeric>

#include "shared/model/kept_tiles.hpp"

namespace tw {
namespace {

/// The position that each column plays. A wider level laps the stretch between the start's columns and
/// the goal's, so the network always believes that it is in a level like those it learned from. A
/// narrower one leaves out the middle.
std::vector<int> positionsFor(const Game& game, int columns) {
  const int lapFirst = std::min(game.start.columns.last + 1, game.columns / 2);
  const int lapLength = std::max(1, game.goal.columns.first - lapFirst);
  const int closing = columns >= game.columns ? game.columns - lapFirst : columns / 2;
  std::vector<int> positions(columns);
  for (int column = 0; column < columns; ++column) {
    if (column >= columns - closing) {
      positions[column] = game.columns - (columns - column);
    } else {
      positions[column] = column < lapFirst ? column : lapFirst + (column - lapFirst) % lapLength;
    }
  }
  return positions;
}

}  // namespace

Constraints::Constraints(const Model& model, const Request& request)
    : game_(&model.game),
      classes_(model.card.classes),
      features_(request.features),
      positions_(positionsFor(model.game, columnsOf(model.game, request))),
      lapEnds_(positions_.size(), columns()),
      keptAhead_(positions_.size()) {
  for (int column = columns() - 2; column >= 0; --column) {
    lapEnds_[column] = positions_[column + 1] <= positions_[column] ? column + 1 : lapEnds_[column + 1];
  }
  if (request.keep) keep(model.card.pairs, *request.keep);
  if (request.keep && request.anyCount && !features_) {
    undecidedFrom_.resize(positions_.size() + 1);
    for (const Position at : request.keep->find(game_->undecided)) undecidedFrom_[at.column] = 1;
    std::partial_sum(undecidedFrom_.rbegin(), undecidedFrom_.rend(), undecidedFrom_.rbegin());
  }
  if (request.raw || columns() == game_->columns) return;
  for (const Mark& mark : {game_->start, game_->goal}) {
    if (!request.keep || request.keep->find(mark.symbol).empty()) confine(mark);
  }
}

/// On a long way round, the network may put the goal down early, which would leave the rest unplayed.
void Constraints::confine(const Mark& mark) {
  allowed_.resize(positions_.size() * game_->rows, game_->allTiles());
  for (int i = 0; i < std::ssize(allowed_); ++i) {
    if (!mark.columns.contains(positions_[i / game_->rows])) allowed_[i] &= ~game_->setOf(mark.symbol);
  }
}

void Constraints::keep(const PairRules& pairs, const Level& partial) {
  KeptTiles kept(*game_, pairs, partial, features_);
  allowed_ = std::move(kept.allowed);
  keptFeatures_ = static_cast<int>(kept.features.size());
  for (const Position corner : kept.features) {
    for (int column = 0; column < corner.column; ++column) ++keptAhead_[column];
  }
}

int Constraints::asked(std::int64_t number) const {
  if (features_) return *features_;
  const int inTurn = classes_[number % std::ssize(classes_)];
  if (takesAnyCount()) {
    const int drawn = (inTurn * undecidedFrom_.front() + game_->columns / 2) / game_->columns;
    return std::max(keptFeatures_ + drawn, classes_.front());
  }
  return std::max(keptFeatures_, inTurn * columns() / game_->columns);
}

Conditioning Constraints::conditioning(const DecoderState& decoder, int asked) const {
  // The features still to be sampled fall due lap by lap, which spreads them along a wide level.
  const int column = decoder.written();
  const int later = takesAnyCount() ? undecidedFrom_[lapEnds_[column]] : columns() - lapEnds_[column];
  const int all = takesAnyCount() ? std::max(1, undecidedFrom_.front()) : columns();
  const int dueLater = (asked - keptFeatures_) * later / all;
  return {positions_[column], asked - decoder.features() - keptAhead_[column] - dueLater};
}

void Constraints::restrict(int column, std::span<float> noise) const {
  if (allowed_.empty()) return;
  constexpr float kNever = -1e6F;
  for (int row = 0; row < game_->rows; ++row) {
    for (int tile = 0; tile < game_->tileCount(); ++tile) {
      if ((allowed_[column * game_->rows + row] >> tile & 1) == 0)
        noise[row * game_->tileCount() + tile] = kNever;
    }
  }
}

}  // namespace tw
