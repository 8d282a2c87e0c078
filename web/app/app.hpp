#pragma once

#include "web/app/race.hpp"
#include "web/app/selection.hpp"
#include "web/app/shelf.hpp"
#include "web/widgets/pictures.hpp"

namespace tw {

struct SourceChoice {
  std::string name;  // as in AppState::source
  std::string label;
};

/// What every view works with: the state, and the things that the state names.
class App {
 public:
  App(std::string_view catalog, const Window& screen) : library(catalog), window(screen) {}

  AppState state;
  Library library;
  Shelf shelf;
  Pictures pictures;
  const Window& window;
  Selection gallery;
  Race race;

  /// Why the last thing asked for is not there.
  Wait wait;
  /// A message for the visitor. An error stays until it is dismissed.
  struct Notice {
    std::string words;
    bool error = false;
    std::function<void()> action;
    std::string actionLabel;
  } notice;
  /// What a screen reader should say of the current view.
  std::string announcement;

  /// Shows a state that did not come from the current view: a link, a lesson's step, an opened file.
  void jumpTo(AppState next);
  /// Counts jumps, so that views can drop what they remember of the state before.
  int jumps() const { return jumps_; }

  /// These give null, and set `wait`, if the thing is missing or still on its way.
  GameEntry* game();
  std::shared_ptr<Draws> draws(GameEntry& entry, const std::string& source, const Request& request);
  std::shared_ptr<Draws> draws(GameEntry& entry, const std::string& levelText);
  const Reference* corpus(GameEntry& entry);
  /// The state's level, once its tiles are known to be the game's.
  const Level* level(const GameEntry& entry);
  /// The draws of the state's source, with `gallery` following them.
  std::shared_ptr<Draws> followGallery();
  /// The gallery's first levels; nothing while they are being drawn.
  std::optional<Samples> gallerySamples(int count);

  /// Adds its hash to a model's name, so that the link still shows the same after a better one ships.
  void pinSource();

  std::vector<SourceChoice> sources(GameEntry& entry);
  void switchGame(GameEntry& entry);
  void openLevel(const Game& game, const Sample& sample, std::optional<int> draw);
  void toggleStar(const Game& game, const Level& level);
  /// Runs a user's action; bad input becomes a notice.
  void attempt(const std::function<void()>& action);

  void beginFrame();
  /// After a game, its art or its corpus has changed.
  void forgetDraws();

 private:
  struct Remembered {
    const GameEntry* entry;
    std::string source;
    Request request;
    std::string levelText;
    std::shared_ptr<Draws> draws;
  };

  std::shared_ptr<Draws> recall(GameEntry& entry, Remembered wanted);
  std::shared_ptr<Draws> startDraws(GameEntry& entry, const Remembered& wanted);

  std::list<Remembered> draws_;  // the most recently used first
  int jumps_ = 0;
  Samples gathered_;  // for gallerySamples, which may take many frames
};

}  // namespace tw
