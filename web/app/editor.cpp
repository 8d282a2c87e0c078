#include "web/app/editor.hpp"

#include <algorithm>

#include "shared/base/random.hpp"
#include "shared/model/canvas.hpp"
#include "shared/repair/repair.hpp"
#include "web/app/app.hpp"

namespace tw {
namespace {

constexpr int kRedrawsTried = 32;

/// The kept level is the level itself, apart from the marks.
void keepMarks(Editing& editing, char undecided) {
  if (!editing.keep || !editing.level) return;
  const std::vector<Position> marks = editing.keep->find(undecided);
  Level keep = *editing.level;
  for (const Position at : marks) keep[at] = undecided;
  editing.keep = marks.empty() ? std::nullopt : std::optional(keep);
}

Request redrawRequest(const AppState& state) {
  return {.seed = state.request.seed,
          .features = state.editing.wanted,
          .temperature = state.request.temperature,
          .keep = state.editing.keep,
          .anyCount = !state.editing.wanted};
}

std::string whyNoRedraw(const Redraw& redraw, const Editing& editing) {
  if (redraw.request.keep != editing.keep) return "The model found no usable way to go on from this level.";
  if (redraw.unchanged > 0)
    return "The model filled in the marked tiles just as they are, every time. Mark more, or raise the "
           "temperature.";
  return text("None of ", kRedrawsTried,
              " redraws was usable, so the level is as it was. The tiles that are kept may ", "block the way",
              redraw.request.features ? " or leave no room for that count" : "", ": mark more of them.");
}

}  // namespace

void Editor::follow(const Game& game, const Editing& editing) {
  if (editing.level != current_) {
    *this = {};
    opened_ = current_ = editing.level;
  }
  undecided_ = game.undecided;
}

void Editor::replace(const Game& game, Editing& editing, const Sample& sample) {
  editing.level = sample.level;
  editing.asked = sample.asked;
  editing.before.reset();
  keepMarks(editing, game.undecided);
  opened_ = current_ = editing.level;
}

void Editor::remember(App& app) {
  past_.push_back(app.state.editing);
  future_.clear();
  app.state.editing.before.reset();
  app.visit.redraw.reset();
}

void Editor::travel(App& app, std::vector<Editing>& from, std::vector<Editing>& to) {
  Editing& editing = app.state.editing;
  app.visit.redraw.reset();
  if (from.empty()) return;
  inStroke_ = false;
  from.back().zoom = editing.zoom;
  to.push_back(std::exchange(editing, std::move(from.back())));
  from.pop_back();
  save(app);
  draftIsPainted_ = true;  // it may be, so a machine's edit must not replace it
}

void Editor::save(App& app) {
  current_ = app.state.editing.level;
  if (!current_) return;
  Document edit = levelDocument(Document::Kind::kEdit, app.state.game, *current_);
  if (edit.key() == draft_) return;
  Work::Change change;
  if (!draft_.empty()) change.removedKeys.push_back(std::exchange(draft_, {}));
  if (current_ != opened_ && !app.work.find(edit.key())) {
    draft_ = edit.key();
    change.put.push_back(std::move(edit));
  }
  app.attempt([&] { changeWork(app, std::move(change), {}); });
}

void Editor::paintTile(App& app, const Game& game, Position at, char symbol) {
  Editing& editing = app.state.editing;
  if (!editing.level || !editing.level->contains(at)) return;
  Level& level = *editing.level;
  const bool marked = editing.keep && (*editing.keep)[at] == game.undecided;
  if (symbol == game.undecided ? marked : level[at] == symbol && !marked) return;
  if (!std::exchange(inStroke_, true)) remember(app);
  if (symbol == game.undecided && !editing.keep) editing.keep = level;
  if (editing.keep) (*editing.keep)[at] = symbol;
  if (symbol == game.undecided) return;
  // There is one start and one goal, so painting either moves it.
  if (symbol == game.goal.symbol) std::ranges::replace(level.tiles, symbol, game.empty());
  for (const char start : game.symbolsOf(game.among(game.is.start, symbol) ? game.is.start : 0))
    std::ranges::replace(level.tiles, start, game.beneath(start));
  level[at] = symbol;
  editing.asked.reset();
  editing.number.reset();
  editing.latent = {};
  keepMarks(editing, game.undecided);
  draftIsPainted_ = true;
}

void Editor::paint(App& app, const Game& game, Position from, Position to) {
  const auto [symbol, wholeColumn] = app.visit.brush;
  if (symbol == 0 || !current_) return;
  const int rows = current_->rows;
  // A quick drag skips tiles between frames.
  const int steps = std::max({1, std::abs(to.row - from.row), std::abs(to.column - from.column)});
  for (int i = 0; i <= steps; ++i) {
    const Position at{from.row + (to.row - from.row) * i / steps,
                      from.column + (to.column - from.column) * i / steps};
    for (int row = wholeColumn ? 0 : at.row; row <= (wholeColumn ? rows - 1 : at.row); ++row)
      paintTile(app, game, {row, at.column}, symbol);
  }
  current_ = app.state.editing.level;
}

void Editor::endStroke(App& app) {
  if (std::exchange(inStroke_, false)) save(app);
}

void Editor::clearMarks(App& app) {
  remember(app);
  app.state.editing.keep.reset();
}

/// What someone painted stays in My work beside what a machine made of it.
void Editor::takeMachineEdit(App& app, Editing next) {
  remember(app);
  next.zoom = app.state.editing.zoom;
  if (next.level && current_ && next.level->size() == current_->size()) next.keep = app.state.editing.keep;
  next.wanted = app.state.editing.wanted;
  app.state.editing = std::move(next);
  keepMarks(app.state.editing, undecided_);
  if (std::exchange(draftIsPainted_, false)) draft_.clear();
  save(app);
}

void Editor::repair(App& app, const Game& game, const PairRules& pairs) {
  if (!current_) return;
  const std::optional<Level> mended = tw::repair(game, pairs, *current_, app.state.editing.asked);
  if (!mended) refuse("No repair was found for this level.");
  takeMachineEdit(app, {.level = mended, .asked = app.state.editing.asked, .before = current_});
}

void Editor::startRedraw(App& app) {
  if (app.state.editing.keep) start(app, redrawRequest(app.state));
}

void Editor::startContinuing(App& app, const Game& game) {
  if (!current_) return;
  const bool upwards = growsUpwards(game) ? current_->columns == game.columns : current_->rows > game.rows;
  const Request& usual = app.state.request;
  start(app, {.seed = usual.seed,
              .temperature = usual.temperature,
              .keep = continued(game, *current_, current_->rows + (upwards ? game.rows : 0),
                                current_->columns + (upwards ? 0 : game.columns))
                          .partial,
              .anyCount = true});
}

void Editor::start(App& app, Request request) {
  // The gallery's own noise would only write the level again.
  request.seed = static_cast<std::uint32_t>(Random(request.seed, ++redraws_).next());
  app.visit.redraw = {request};
  app.visit.notice = {};
}

void Editor::awaitRedraw(App& app, const GameEntry& entry) {
  const ModelEntry* model = redrawingModel(app.state, entry);
  if (!app.visit.redraw || model == nullptr) return;
  Redraw& redraw = *app.visit.redraw;
  const auto cache = samplesOf(app, entry, model->name(), redraw.request, redraw.wait);
  for (const Judged* found = nullptr; cache && redraw.tried < kRedrawsTried; ++redraw.tried) {
    found = cache->at(redraw.tried);
    if (found == nullptr) break;
    if (!found->assessment.usable()) continue;
    if (found->sample.level != current_)
      return takeMachineEdit(app, {.level = found->sample.level, .asked = found->sample.asked});
    ++redraw.unchanged;
  }
  if (cache) redraw.wait = cache->wait();
  if (redraw.tried < kRedrawsTried && redraw.wait.error.empty()) return;
  app.tell(redraw.tried < kRedrawsTried ? redraw.wait.error : whyNoRedraw(redraw, app.state.editing),
           Notice::Tone::kError);
  if (redraw.wait.retry) redraw.wait.retry();  // so that the next press asks again
  app.visit.redraw.reset();
}

void undo(App& app, bool redo) {
  if (std::holds_alternative<TurnScreen>(app.screen)) {
    if (!redo) undoMove(app);
  } else if (!std::holds_alternative<LevelScreen>(app.screen)) {
    if (!redo) undoWorkChange(app);
  } else if (redo) {
    app.editor.redo(app);
  } else {
    app.editor.undo(app);
  }
}

const ModelEntry* redrawingModel(const AppState& state, const GameEntry& entry) {
  const ModelEntry* model = entry.findModel(state.source);
  return model != nullptr && model->card.can().inpainting ? model : entry.findModel("lstm");
}

void showVariations(App& app, const GameEntry& entry) {
  AppState next = app.state;
  next.page = Page::kGallery;
  next.source = redrawingModel(next, entry)->name();
  next.request = redrawRequest(next);
  next.editing.number.reset();
  next.filter = {};
  next.top = 0;
  next.controls = false;
  app.go(std::move(next));
}

}  // namespace tw
