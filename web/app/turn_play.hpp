// The open level of a game that is played in turns. The run is MatchSetup::moves, so a link holds it.
#pragma once

#include "shared/engine/turns.hpp"
#include "web/app/library.hpp"

namespace tw {

class App;

class TurnPlay {
 public:
  TurnPlay(std::shared_ptr<const Game> game, const Level& level);

  /// Shows the visitor's run, or the solution. Presses that are no moves are taken out of the run.
  void follow(MatchSetup& setup);
  /// Moves a fall, or the solution, on by the time of a frame. Returns whether there is more to come.
  bool advance(MatchSetup& setup, float seconds);
  void press(MatchSetup& setup, char letter);

  const Engine& engine() const { return engine_; }
  const State& shown() const { return states_[shown_]; }
  bool watching() const { return watching_; }
  /// Of the states of the run, the start being 0.
  int position() const { return shown_; }
  int length() const { return static_cast<int>(states_.size()) - 1; }
  bool facingLeft() const;
  std::string headline() const;

 private:
  void replay(std::string_view presses);
  void solve();

  std::shared_ptr<const Game> game_;
  Engine engine_;
  std::string presses_;
  std::vector<State> states_;
  std::vector<int> statesBefore_;  // each press
  int shown_ = 0;
  float unspent_ = 0;
  bool watching_ = false;
  std::optional<Analysis> analysis_;
  std::string solution_;
};

struct TurnScreen {
  const GameEntry* entry = nullptr;
  std::shared_ptr<TurnPlay> play;  // null if the level has no start
  std::string directions;          // the letters of those in which the game has a move
};

TurnScreen turnScreen(App& app, const GameEntry& entry);
void undoMove(App& app);

}  // namespace tw
