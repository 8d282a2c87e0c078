#include "shared/model/draft.hpp"

#include <algorithm>

namespace tw {
namespace {

/// A tile as one-hot, then "connects to the start" and "connects to the goal".
int tileWidth(const Game& game) { return game.tileCount() + 2; }
/// The features owed as one-hot, in a tall game "the goal is due", then "start placed" and "goal placed".
int planWidth(const Game& game) { return game.classes.back() + 1 + (isTall(game) ? 1 : 0) + 2; }
/// How many rows up and down the head sees.
int reach(const Game& game) { return isTall(game) ? 2 : 1; }

}  // namespace

Draft::Draft(const Game& game, int columns)
    : game_(&game), level_(Level::filled(game.rows, columns, game.empty())) {}

int Draft::summaryWidth(const Game& game) {
  return game.rows * tileWidth(game) + planWidth(game) + game.columns;
}

int Draft::sightWidth(const Game& game) { return (2 * reach(game) + 1) * tileWidth(game) + planWidth(game); }

void Draft::observe(Cue cue, std::span<float> summary, std::span<float> sight) const {
  const int rows = game_->rows;
  const int perTile = tileWidth(*game_);
  const int perRow = sightWidth(*game_);
  const int near = reach(*game_);
  const auto setForTile = [&](int row, int slot) {
    summary[row * perTile + slot] = 1;
    for (int seer = std::max(row - near, 0); seer <= std::min(row + near, rows - 1); ++seer) {
      sight[seer * perRow + (row - seer + near) * perTile + slot] = 1;
    }
  };
  const auto setForPlan = [&](int slot) {
    summary[rows * perTile + slot] = 1;
    for (int seer = 0; seer < rows; ++seer) sight[seer * perRow + (2 * near + 1) * perTile + slot] = 1;
  };

  for (int row = 0; row < rows && written_ > 0; ++row) {
    const Position at{row, written_ - 1};
    setForTile(row, game_->indexOf(level_[at]));
    if (fromStart_.reached(level_, at)) setForTile(row, perTile - 2);
    if (fromGoal_.reached(level_, at)) setForTile(row, perTile - 1);
  }
  const int plan = planWidth(*game_);
  setForPlan(std::clamp(cue.owed, 0, game_->classes.back()));
  if (isTall(*game_) && game_->goal.columns.contains(cue.position)) setForPlan(plan - 3);
  if (starts_ > 0) setForPlan(plan - 2);
  if (goals_ > 0) setForPlan(plan - 1);
  summary[rows * perTile + plan + cue.position] = 1;
}

void Draft::append(std::span<const float> tiles) {
  for (int row = 0; row < level_.rows; ++row) level_[{row, written_}] = game_->tileAt(tiles[row]).symbol;
  takeInColumn();
}

void Draft::append(const Level& known) {
  for (int row = 0; row < level_.rows; ++row) level_[{row, written_}] = known[{row, written_}];
  takeInColumn();
}

void Draft::takeInColumn() {
  const int column = written_++;
  for (int row = 0; row < level_.rows; ++row) {
    const char symbol = level_[{row, column}];
    if (symbol == game_->start.symbol) ++starts_;
    if (symbol == game_->goal.symbol) {
      ++goals_;
      goal_ = {row, column};
    }
  }
  const Level& feature = game_->feature;
  for (Position at{0, written_ - feature.columns}; at.column >= 0 && at.row < level_.rows; ++at.row) {
    if (level_[at] == feature.tiles.front() && level_.shows(feature, at)) ++features_;
  }
  fromStart_.advance(*game_, level_, column, game_->start.symbol);
  fromGoal_.advance(*game_, level_, column, game_->goal.symbol);
}

bool Draft::doomed() const {
  if (starts_ > 1 || goals_ > 1) return true;
  if (starts_ == 0) return finished();
  return !fromStart_.open() && (goals_ == 0 || !fromStart_.reached(level_, goal_));
}

}  // namespace tw
