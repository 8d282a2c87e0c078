// The screen that lists My work, and what changes it.
#pragma once

#include "web/app/sources.hpp"
#include "web/app/work.hpp"

namespace tw {

/// The browser's copy of the whole site, as web/platform/offline_copy.mjs reports it.
struct OfflineCopy {
  std::string status = "absent";  // or "unavailable", "saving", "saved", "failed"
  double doneBytes = 0;
  double totalBytes = 0;
  std::string reason;
};

struct WorkScreen {
  struct File {
    SharedDocument document;
    std::string label;
    std::string detail;   // its kind, game and size
    std::string problem;  // why it cannot be used
    bool stored = true;   // or else it came with the link
  };
  struct Levels {
    std::string heading;
    std::string game;
    std::string source;  // starred or edited
    const GameEntry* entry = nullptr;
    std::shared_ptr<SampleCache> cache;  // null while `wait` says why
    Wait wait;
    std::string problem;  // with some of them
  };

  std::vector<File> files;
  std::vector<Levels> lists;
};

WorkScreen workScreen(App& app);

/// Makes a change, says `deed` if that removed anything, and offers to undo it.
void changeWork(App& app, Work::Change change, const std::string& deed);
void undoWorkChange(App& app);
/// What is stored of a game that only the link has would be orphaned, so the game is stored with it.
Work::Change withLinkedGames(const App& app, Work::Change change);
bool isStarred(const App& app, const Game& game, const Level& level);
void toggleStar(App& app, const Game& game, const Level& level);
void removeEdit(App& app, const Game& game, const Level& level);
void removeList(App& app, const WorkScreen::Levels& list);
void saveWork(App& app);

}  // namespace tw
