// Changes to the open level: painting, marking, repair and redrawing. Each can be undone, and is kept in My
// work.
#pragma once

#include "web/app/sample_cache.hpp"

namespace tw {

class App;

/// What a press on the level does.
struct Brush {
  char symbol = 0;  // a tile, Game::undecided to mark for redrawing, or 0 to only look
  bool wholeColumn = false;

  bool operator==(const Brush&) const = default;
};

/// A redraw that the model is working on.
struct Redraw {
  Request request;
  int tried = 0;
  int unchanged = 0;  // of those, the ones that came out as the level already is
  Wait wait;
};

class Editor {
 public:
  /// Forgets the history if the state has another level than the one that it is of.
  void follow(const Game& game, const Editing& editing);
  /// The level has changed without being edited, as under a latent slider.
  void replace(const Game& game, Editing& editing, const Sample& sample);

  /// Paints with the visit's brush along a line. A stroke is one step of undo.
  void paint(App& app, const Game& game, Position from, Position to);
  void endStroke(App& app);
  void clearMarks(App& app);
  void repair(App& app, const Game& game, const PairRules& pairs);

  void startRedraw(App& app);
  /// Has the model add a stretch of the game's size.
  void startContinuing(App& app, const Game& game);
  /// Takes in the redrawn level, or gives up with a notice.
  void awaitRedraw(App& app, const GameEntry& entry);

  bool canUndo() const { return !past_.empty(); }
  bool canRedo() const { return !future_.empty(); }
  void undo(App& app) { travel(app, past_, future_); }
  void redo(App& app) { travel(app, future_, past_); }

 private:
  void paintTile(App& app, const Game& game, Position at, char symbol);
  void start(App& app, Request request);
  void remember(App& app);
  void travel(App& app, std::vector<Editing>& from, std::vector<Editing>& to);
  void takeMachineEdit(App& app, Editing next);
  void save(App& app);

  std::optional<Level> opened_;
  std::optional<Level> current_;
  std::vector<Editing> past_;
  std::vector<Editing> future_;
  char undecided_ = 0;
  bool inStroke_ = false;
  /// The key of the one edit in My work that this history wrote, and so may replace.
  std::string draft_;
  bool draftIsPainted_ = false;
  std::uint32_t redraws_ = 0;
};

/// What Ctrl+Z and Ctrl+Y do: step through the open level's edits or, on another screen, My work's changes.
void undo(App& app, bool redo);
/// The model that redraws: the state's own, if it is one, or else the game's. Null if there is none.
const ModelEntry* redrawingModel(const AppState& state, const GameEntry& entry);
/// Opens a gallery of the ways to redraw the marked part.
void showVariations(App& app, const GameEntry& entry);

}  // namespace tw
