// The open level in real time: the visitor playing it, agents racing on it, earlier runs replayed, or all at
// once.
#pragma once

#include "shared/model/rollout.hpp"
#include "web/app/library.hpp"

namespace tw {

class App;

/// A racer that shows a way through, with a person's controls.
constexpr std::string_view kSolution = "solution";
constexpr std::size_t kMostRacers = 4;
constexpr int kLongestPlay = 3600 * kTicksPerSecond;
/// After a slow frame, play goes on as if it had taken this many seconds.
constexpr float kLongestFrame = 0.1F;

/// As in MatchSetup::runs.
char letterOf(Controls controls);
Controls controlsIn(char letter);

/// " · 3 of 12 coins · key", for the pick-ups among those places.
std::string describeHaul(const Game& game, const Level& level, std::span<const Position> taken);

struct Racer {
  std::string name;  // as in MatchSetup::racers, or a person's run
  std::string label;
  bool isPerson = false;
  Recording recording;
  std::vector<Player> states;  // for each tick; empty until the run is known
  Wait wait;
  Promise reply;

  const Player& at(int tick) const;
  /// "3.40 s", "Finished in 8.90 s", "Fell", "Killed", "Time is up".
  std::string status(int tick) const;
};

/// An agent plays its whole run in the Worker, and the page replays it.
class Match {
 public:
  Match(const GameEntry& entry, const Level& level);

  /// Fetches the runs of the state's racers, and starts again if they have changed.
  void follow(App& app, const GameEntry& entry);
  /// Moves on by the time of a frame. When the visitor's run ends, it joins the state's runs.
  void advance(MatchSetup& setup, float seconds, Controls controls);
  void restart(MatchSetup& setup);

  const Simulation& simulation() const { return simulation_; }
  const std::vector<Racer>& racers() const { return racers_; }
  /// The first racer whose run has not arrived, or null.
  const Racer* awaited() const;
  /// The visitor, who has a state for each tick so far.
  const Racer& visitor() const { return visitor_; }
  int tick() const { return tick_; }
  int lastTick() const;
  bool running() const { return running_; }
  /// How far it is from the last tick to the next.
  float fraction() const { return running_ ? unspent_ : 1; }
  /// Who is winning or has won, or what the visitor is to do.
  std::string headline(const MatchSetup& setup) const;

 private:
  void fetch(App& app, const GameEntry& entry, Racer& racer) const;
  void stepVisitor(MatchSetup& setup, Controls controls);

  std::shared_ptr<const Game> game_;
  Level level_;
  Simulation simulation_;
  MatchSetup followed_;
  std::vector<Racer> racers_;
  Racer visitor_;
  int tick_ = 0;
  float unspent_ = 0;
  bool running_ = false;
};

struct MatchScreen {
  const GameEntry* entry = nullptr;
  std::shared_ptr<Match> match;                             // null if the level cannot be played
  std::vector<std::pair<std::string, std::string>> others;  // who could join: a name and a label
};

MatchScreen matchScreen(App& app, const GameEntry& entry);
void startMatch(App& app, MatchSetup setup);
/// The paper's three agents, as far as the game has them, and the visitor's own.
std::vector<std::string> usualRacers(const GameEntry& entry);

}  // namespace tw
