#include "web/app/turn_play.hpp"

#include <algorithm>
#include <utility>

#include "web/app/app.hpp"

namespace tw {
namespace {

constexpr std::size_t kMostPresses = 20000;
constexpr float kTilesFallenPerSecond = 25;
constexpr float kMovesShownPerSecond = 7;
constexpr float kLongestShowing = 25;  // seconds

}  // namespace

TurnPlay::TurnPlay(std::shared_ptr<const Game> game, const Level& level)
    : game_(std::move(game)), engine_(*game_, level), states_{engine_.start()} {}

void TurnPlay::replay(std::string_view presses) {
  const auto same = std::ranges::mismatch(presses, presses_).in1 - presses.begin();
  if (same < std::ssize(presses_)) states_.resize(statesBefore_[same]);
  presses_.resize(same);
  statesBefore_.resize(same);
  for (const char letter : presses.substr(same, kMostPresses - same)) {
    const std::vector<State> after = afterPress(engine_, states_.back(), letter);
    if (after.empty()) continue;
    presses_ += letter;
    statesBefore_.push_back(static_cast<int>(states_.size()));
    states_.insert(states_.end(), after.begin(), after.end());
  }
}

void TurnPlay::solve() {
  if (analysis_) return;
  solution_ = pressesFor(engine_, analysis_.emplace(Judge(*game_).analyse(engine_.level())).solution);
}

void TurnPlay::follow(MatchSetup& setup) {
  const bool switched = std::exchange(watching_, !setup.playing) == setup.playing;
  if (watching_) {
    solve();
    if (switched) replay(solution_);
    shown_ = std::min(setup.pausedAt.value_or(switched ? 0 : shown_), length());
  } else if (switched || setup.moves != presses_) {
    replay(setup.moves);
    setup.moves = presses_;
    shown_ = length();
  }
}

void TurnPlay::press(MatchSetup& setup, char letter) {
  const int before = length();
  replay(setup.moves + letter);
  setup.moves = presses_;
  shown_ = std::min(before + 1, length());
  unspent_ = 0;
}

bool TurnPlay::advance(MatchSetup& setup, float seconds) {
  if (watching_ && setup.pausedAt) return false;
  const float speed = watching_
                          ? std::max(kMovesShownPerSecond, static_cast<float>(length()) / kLongestShowing)
                          : kTilesFallenPerSecond;
  for (unspent_ += seconds * speed; unspent_ >= 1; unspent_ -= 1) shown_ = std::min(shown_ + 1, length());
  if (watching_ && shown_ == length()) setup.pausedAt = shown_;
  return shown_ < length();
}

bool TurnPlay::facingLeft() const {
  for (int i = shown_; i > 0; --i) {
    const int across = states_[i].player.column - states_[i - 1].player.column;
    if (across != 0) return (across < 0) == (std::abs(across) == 1);  // a longer step went round the side
  }
  return false;
}

std::string TurnPlay::headline() const {
  if (watching_ && analysis_ && !analysis_->verdict.playable())
    return text("No solution to show: ", analysis_->reason, '.');
  if (engine_.won(shown()))
    return text(watching_ ? "Solved in " : "You won in ", counted(shown_, "move"), '.');
  if (shown().dead) return "That was fatal. Undo, or restart.";
  return counted(shown_, "move") + describeHaul(*game_, engine_.level(), shown().taken);
}

TurnScreen turnScreen(App& app, const GameEntry& entry) {
  const Game& game = *entry.game;
  const Level level = app.state.editing.level.value_or(Level{});
  TurnScreen screen{&entry};
  if (app.listingIngredients() || level.findAny(game.symbolsOf(game.is.start)).empty()) return screen;
  if (!app.visit.turns) app.visit.turns = std::make_shared<TurnPlay>(entry.game, level);
  screen.play = app.visit.turns;
  screen.play->follow(app.state.match);
  for (const Step& step : game.steps) {
    if (step.mayStop) screen.directions += letterOf(step.offset);
  }
  return screen;
}

void undoMove(App& app) {
  MatchSetup& setup = app.state.match;
  if (setup.playing && !setup.moves.empty()) setup.moves.pop_back();
}

}  // namespace tw
