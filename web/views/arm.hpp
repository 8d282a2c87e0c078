#pragma once

#include "web/app/app.hpp"

namespace tw {

/// What is behind a cell of a table: a generator's training and levels, or an agent's episodes.
class ArmPanel {
 public:
  explicit ArmPanel(App& app) : app_(app), state_(app.state) {}

  void draw(const Results& results, const Arm& arm);

 private:
  void generator(GameEntry* entry, const Run& run);
  const std::string& replayTraining(const Run& run);
  void episodes(GameEntry* entry, const Results& results, const Arm& arm, const Run& run);
  /// Null, with the reason shown, if they cannot be had.
  std::shared_ptr<Draws> levelsIn(GameEntry* entry, const std::string& packed);

  App& app_;
  AppState& state_;
  std::string packed_;
  std::string unpacked_;
};

}  // namespace tw
