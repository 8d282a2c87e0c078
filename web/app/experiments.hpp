// An experiment's results: its tables, or what is behind one of their cells.
#pragma once

#include "shared/study/result_tables.hpp"
#include "web/app/sources.hpp"

namespace tw {

/// A generator's training and levels, or an agent's episodes.
struct ArmScreen {
  const Arm* arm = nullptr;
  const Run* run = nullptr;
  const GameEntry* entry = nullptr;  // null if the game is not here
  std::string title;
  std::string summary;
  std::string caption;  // of the levels
  std::vector<const Test*> tests;
  std::shared_ptr<SampleCache> levels;  // null while `wait` says why
  Wait wait;
  bool canSample = false;
};

struct ResultsScreen {
  std::shared_ptr<const Results> results;  // null while `wait` says why
  Wait wait;
  std::shared_ptr<const std::vector<ResultTable>> tables;
  std::vector<std::string> groups;
  std::string group;
  std::optional<ArmScreen> arm;
};

ResultsScreen resultsScreen(App& app);

void showResults(App& app, const std::string& name);
void showCell(App& app, const Cell& cell);
void watchEpisode(App& app, const ArmScreen& screen, int episode);

}  // namespace tw
