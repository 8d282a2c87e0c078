#pragma once

#include "shared/model/playing.hpp"
#include "web/app/library.hpp"

namespace tw {

struct Racer {
  std::string name;  // as in Editing::racers
  std::string label;
  Recording recording;
  std::vector<Player> states;  // for each tick; empty until the run is known
  Wait wait;
  host::Promise reply;
};

/// The runs of the state's racers on its level. An agent plays its whole run in the Worker, and the page
/// replays it.
class Race {
 public:
  static constexpr std::size_t kMostRacers = 4;

  /// Returns true if the race has changed. Gives agents' names their hashes.
  bool follow(GameEntry& entry, const Level& level, Editing& editing);
  const std::vector<Racer>& racers() const { return racers_; }
  bool ready() const;

 private:
  void fetch(GameEntry& entry, Racer& racer);

  const GameEntry* entry_ = nullptr;
  Level level_;
  int episode_ = 0;
  std::vector<Racer> racers_;
};

/// The paper's three agents, as far as the game has them, and the visitor's own.
std::vector<std::string> usualRacers(GameEntry& entry);
std::string racerLabel(GameEntry& entry, const std::string& name);

}  // namespace tw
