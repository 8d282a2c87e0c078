#pragma once

#include "web/app/app.hpp"

namespace tw {

/// Changes to the state's level: painting, repair, redrawing and latent vectors, with undo.
class Editor {
 public:
  explicit Editor(App& app) : app_(app), editing_(app.state.editing), request_(app.state.request) {}

  /// Forgets the history, for another level.
  void reset();
  /// Takes in a level that the Worker has drawn, or asks for the one that the state names.
  void update(GameEntry& entry);
  /// Why a level that was asked for is not there yet.
  const std::optional<Wait>& waiting() const { return waiting_; }

  /// Paints a tile, or with kUndecided marks it to be redrawn. A stroke is one step of undo.
  void paint(const Game& game, Position at, char symbol);
  void endStroke(const Game& game);
  void repair(const Game& game, const PairRules& pairs);
  void redraw() { wanted_ = Wanted::kRedraw; }
  /// Draws the level again after the state's latent vector or walk has changed.
  void followLatent() { wanted_ = Wanted::kLatent; }

  bool canUndo() const { return !past_.empty(); }
  bool canRedo() const { return !future_.empty(); }
  void undo(const Game& game) { travel(game, past_, future_); }
  void redo(const Game& game) { travel(game, future_, past_); }

 private:
  enum class Wanted : std::uint8_t { kNothing, kRedraw, kLatent };
  struct Snapshot {
    Editing editing;
    std::optional<Level> keep;
  };

  void remember();
  void travel(const Game& game, std::vector<Snapshot>& from, std::vector<Snapshot>& to);
  void keepMarks();
  void shelve(const Game& game);
  void awaitRedraw(GameEntry& entry);
  void awaitLatent(GameEntry& entry);

  App& app_;
  Editing& editing_;
  Request& request_;
  std::vector<Snapshot> past_;
  std::vector<Snapshot> future_;
  bool inStroke_ = false;
  std::optional<Level> shelved_;  // this level as it stands among the visitor's edited ones
  Wanted wanted_ = Wanted::kNothing;
  std::optional<Wait> waiting_;
  Selection redraws_;
  int redrawsUsed_ = 0;
  std::shared_ptr<Draws> latentDraws_;
  int latentNumber_ = 0;  // the one of them that is awaited
};

}  // namespace tw
