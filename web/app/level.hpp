// One level: its verdict in plain words, and its nearest training level.
#pragma once

#include "web/app/sources.hpp"

namespace tw {

struct LevelReport {
  Level level;
  Assessment assessment;
  std::optional<PairRules> pairs;  // nothing while they load, and flaws are then unknown
  std::vector<Position> flawed;
  std::string title;        // "Playable"
  std::string explanation;  // of that, and of the flaws
  std::string measures;
  std::shared_ptr<const LoadedCorpus> corpus;  // null if there is none that is fair to compare with
  const Level* nearest = nullptr;
  int libraryRevision = 0;
};

struct LevelScreen {
  const GameEntry* entry = nullptr;
  std::shared_ptr<const LevelReport> report;
  std::vector<Position> outlined;  // what a repair changed, or else the flaws
  std::string words;
  std::string facts;
  std::string activity;       // what a press on the level does; empty if nothing
  std::vector<float> latent;  // that a GAN's level grew from; empty for other levels
  std::optional<Wait> wait;   // for a level that is to replace this one
  std::vector<int> counts;    // of features, that a redraw can be asked for
};

/// Whether the state has a level of the game's tiles. If it names a sample instead, that is fetched.
bool awaitLevel(App& app, const GameEntry& entry, Wait& wait);
LevelScreen levelScreen(App& app, const GameEntry& entry);

void moveLatent(App& app, std::vector<float> latent, int index, float value);
void walkLatent(App& app, int to, float share);

}  // namespace tw
