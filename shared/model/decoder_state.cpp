#include "shared/model/decoder_state.hpp"

#include <algorithm>

namespace tw {
namespace {

/// A tile as one-hot, then "connects to the start" and "connects to the goal".
int tileWidth(const Game& game) { return game.tileCount() + 2; }
/// The features owed as one-hot, in a tall game "the goal is due", then "start placed" and "goal placed".
int planWidth(const Card& card) { return card.classes.back() + 1 + (card.lstm.tall ? 1 : 0) + 2; }
/// How many rows up and down the head sees.
int reach(const Card& card) { return card.lstm.tall ? 2 : 1; }

}  // namespace

DecoderState::DecoderState(const Model& model, int columns)
    : model_(&model), game_(&model.game), level_(Level::filled(game_->rows, columns, game_->empty())) {}

int DecoderState::globalWidth(const Model& model) {
  const auto& [game, card] = model;
  return game.rows * tileWidth(game) + planWidth(card) + game.columns;
}

int DecoderState::localWidth(const Model& model) {
  return (2 * reach(model.card) + 1) * tileWidth(model.game) + planWidth(model.card);
}

void DecoderState::observe(Conditioning conditioning, std::span<float> global, std::span<float> local) const {
  const int rows = game_->rows;
  const int perTile = tileWidth(*game_);
  const int perRow = localWidth(*model_);
  const int near = reach(model_->card);
  const auto setForTile = [&](int row, int slot) {
    global[row * perTile + slot] = 1;
    for (int seer = std::max(row - near, 0); seer <= std::min(row + near, rows - 1); ++seer) {
      local[seer * perRow + (row - seer + near) * perTile + slot] = 1;
    }
  };
  const auto setForPlan = [&](int slot) {
    global[rows * perTile + slot] = 1;
    for (int seer = 0; seer < rows; ++seer) local[seer * perRow + (2 * near + 1) * perTile + slot] = 1;
  };

  for (int row = 0; row < rows && written_ > 0; ++row) {
    const Position at{row, written_ - 1};
    setForTile(row, game_->indexOf(level_[at]));
    if (fromStart_.reached(level_, at)) setForTile(row, perTile - 2);
    if (fromGoal_.reached(level_, at)) setForTile(row, perTile - 1);
  }
  const int plan = planWidth(model_->card);
  setForPlan(std::clamp(conditioning.owed, 0, model_->card.classes.back()));
  if (model_->card.lstm.tall && game_->goal.columns.contains(conditioning.position)) setForPlan(plan - 3);
  if (starts_ > 0) setForPlan(plan - 2);
  if (goals_ > 0) setForPlan(plan - 1);
  global[rows * perTile + plan + conditioning.position] = 1;
}

void DecoderState::append(std::span<const float> tiles) {
  for (int row = 0; row < level_.rows; ++row) level_[{row, written_}] = game_->tileAt(tiles[row]).symbol;
  takeInColumn();
}

void DecoderState::append(const Level& known) {
  for (int row = 0; row < level_.rows; ++row) level_[{row, written_}] = known[{row, written_}];
  takeInColumn();
}

void DecoderState::takeInColumn() {
  const int column = written_++;
  for (int row = 0; row < level_.rows; ++row) {
    const char symbol = level_[{row, column}];
    if (symbol == game_->start.symbol) ++starts_;
    if (symbol == game_->goal.symbol) {
      ++goals_;
      goal_ = {row, column};
    }
  }
  const Level& feature = game_->feature().pattern;
  for (Position at{0, written_ - feature.columns}; at.column >= 0 && at.row < level_.rows; ++at.row) {
    if (level_[at] == feature.tiles.front() && level_.shows(feature, at)) ++features_;
  }
  fromStart_.advance(*game_, level_, column, game_->start.symbol);
  fromGoal_.advance(*game_, level_, column, game_->goal.symbol);
}

bool DecoderState::doomed() const {
  if (starts_ > 1 || goals_ > 1) return true;
  if (starts_ == 0) return finished();
  return !fromStart_.open() && (goals_ == 0 || !fromStart_.reached(level_, goal_));
}

}  // namespace tw
