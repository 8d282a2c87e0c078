// Endless play: the model makes the course ahead of the player, harder as it goes. A course follows from its
// model and seed, so a link needs only the presses of a run to prove its score.
#pragma once

#include "shared/sim/simulation.hpp"
#include "web/app/library.hpp"

namespace tw {

class App;

/// The model that makes endless courses of this game; null if none can.
const ModelEntry* endlessModel(const AppState& state, const GameEntry& entry);

class Endless {
 public:
  Endless(const GameEntry& entry, ModelEntry model, std::uint32_t seed);

  bool isOf(const ModelEntry& model, std::uint32_t seed) const {
    return model.hash == model_.hash && seed == seed_;
  }
  /// Takes in the stretches that have been made, asks for more, and replays the state's run as far as they
  /// go.
  void follow(App& app);
  /// Moves on by the time of a frame. When the run ends, it becomes the state's if it is the better.
  void advance(MatchSetup& setup, float seconds, Controls controls);
  void restart();

  /// Null until the first stretches are here.
  const Simulation* simulation() const { return simulation_ ? &*simulation_ : nullptr; }
  const Player& player() const { return player_; }
  const Player& before() const { return before_; }
  bool running() const { return running_; }
  float fraction() const { return running_ ? unspent_ : 1; }
  /// Why play cannot go on for now.
  const std::optional<Wait>& wait() const { return wait_; }
  std::string headline(const MatchSetup& setup) const;

 private:
  int score() const;
  void fetch(App& app);
  void take(const Level& made);
  /// Lays as many stretches as the player's progress calls for. False if one is missing.
  bool layAhead();
  void step(Controls controls);

  std::shared_ptr<const Game> game_;
  ModelEntry model_;
  std::uint32_t seed_;

  std::vector<Level> stretches_;  // as they are laid, each going on from the last
  std::optional<Level> seam_;     // what the next one is to keep
  int attempts_ = 0;
  Promise reply_;
  std::optional<Wait> wait_;

  std::size_t laid_ = 0;
  std::optional<Simulation> simulation_;
  Player player_;
  Player before_;
  int furthest_ = 0;  // column
  std::string presses_;
  bool running_ = false;
  float unspent_ = 0;

  std::string scored_;  // the run that `best_` is of
  std::optional<int> best_;
};

struct EndlessScreen {
  const GameEntry* entry = nullptr;
  std::shared_ptr<Endless> endless;  // null if the game has no such play
};

EndlessScreen endlessScreen(App& app, const GameEntry& entry);

}  // namespace tw
