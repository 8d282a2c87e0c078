#include "web/app/editor.hpp"

#include <algorithm>
#include <cmath>

#include "shared/judge/repair.hpp"
#include "shared/model/gan_drawing.hpp"

namespace tw {

void Editor::reset() {
  past_.clear();
  future_.clear();
  inStroke_ = false;
  shelved_ = editing_.level;
  latentDraws_.reset();
  wanted_ = Wanted::kNothing;
}

void Editor::remember() {
  past_.push_back({editing_, request_.keep});
  future_.clear();
  editing_.before.reset();
}

void Editor::travel(const Game& game, std::vector<Snapshot>& from, std::vector<Snapshot>& to) {
  if (from.empty()) return;
  to.push_back({editing_, request_.keep});
  from.back().editing.zoom = editing_.zoom;
  editing_ = std::move(from.back().editing);
  request_.keep = std::move(from.back().keep);
  from.pop_back();
  shelve(game);
}

/// The kept level is the level itself, apart from the marks.
void Editor::keepMarks() {
  if (!request_.keep || !editing_.level) return;
  const std::vector<Position> marks = request_.keep->find(kUndecided);
  Level keep = *editing_.level;
  for (const Position at : marks) keep[at] = kUndecided;
  request_.keep = marks.empty() ? std::nullopt : std::optional(keep);
}

void Editor::shelve(const Game& game) {
  if (!editing_.level || editing_.level == shelved_) return;
  if (!app_.shelf.exchange(Shelf::kEdited, game, shelved_ ? &*shelved_ : nullptr, &*editing_.level)) {
    app_.notice = {"This browser's storage is full or switched off, so the edit is kept in the address only.",
                   true};
  }
  shelved_ = editing_.level;
}

void Editor::paint(const Game& game, Position at, char symbol) {
  if (!editing_.level || !editing_.level->contains(at)) return;
  Level& level = *editing_.level;
  const bool marked = request_.keep && (*request_.keep)[at] == kUndecided;
  if (symbol == kUndecided ? marked : level[at] == symbol && !marked) return;
  if (!std::exchange(inStroke_, true)) remember();
  if (symbol == kUndecided && !request_.keep) request_.keep = level;
  if (request_.keep) (*request_.keep)[at] = symbol;
  if (symbol == kUndecided) return;
  // There is one start and one goal, so painting either moves it.
  if (symbol == game.start.symbol || symbol == game.goal.symbol)
    std::ranges::replace(level.tiles, symbol, game.empty());
  level[at] = symbol;
  editing_.asked.reset();
  editing_.draw.reset();
  keepMarks();
}

void Editor::endStroke(const Game& game) {
  if (std::exchange(inStroke_, false)) shelve(game);
}

void Editor::repair(const Game& game, const PairRules& pairs) {
  if (!editing_.level) return;
  const std::optional<Level> mended = tw::repair(game, pairs, *editing_.level);
  if (!mended) refuse("No repair was found for this level.");
  remember();
  editing_.before = std::exchange(editing_.level, mended);
  editing_.draw.reset();
  keepMarks();
  shelve(game);
}

void Editor::awaitRedraw(GameEntry& entry) {
  const ModelEntry* model = entry.findModel(app_.state.source);
  Request request{.seed = request_.seed,
                  .features = request_.features,
                  .temperature = request_.temperature,
                  .keep = request_.keep};
  if (!request.features && editing_.level) request.features = entry.game.countFeatures(*editing_.level);
  const auto draws =
      app_.draws(entry, model != nullptr && model->id == "lstm" ? model->name() : "lstm", request);
  waiting_ = draws ? draws->wait() : app_.wait;
  if (!draws) return;
  if (redraws_.follow(draws, {})) redrawsUsed_ = 0;
  redraws_.extend(redrawsUsed_ + 1);
  if (!redraws_.gaveUp().empty()) waiting_ = {.error = redraws_.gaveUp()};
  const Judged* drawn =
      redrawsUsed_ < std::ssize(redraws_.numbers()) ? draws->at(redraws_.numbers()[redrawsUsed_]) : nullptr;
  if (drawn == nullptr) return;
  ++redrawsUsed_;
  remember();
  editing_ = {.level = drawn->sample.level, .asked = drawn->sample.asked, .zoom = editing_.zoom};
  shelve(entry.game);
  wanted_ = Wanted::kNothing;
}

void Editor::awaitLatent(GameEntry& entry) {
  Request request{
      .seed = request_.seed, .features = request_.features, .temperature = request_.temperature, .raw = true};
  const int number = editing_.draw.value_or(0);
  // The Worker is sent a vector in hundredths, so at either end of a walk it is asked for the draw itself.
  const bool arrived = editing_.walkTo && editing_.walk >= 1;
  if (!arrived && (!request_.latent.empty() || (editing_.walkTo && editing_.walk > 0))) {
    const std::vector<float> to = latentOf(request, editing_.walkTo.value_or(number));
    request.latent = latentOf(request_, number);
    for (std::size_t i = 0; i < std::min(to.size(), request.latent.size()); ++i) {
      request.latent[i] = std::lerp(request.latent[i], to[i], editing_.walk);
    }
  }
  // One vector at a time: those that a slider passed meanwhile are skipped.
  const int wanted = arrived ? editing_.walkTo.value_or(number) : number;
  if (!latentDraws_) {
    latentDraws_ = app_.draws(entry, app_.state.source, request);
    latentNumber_ = wanted;
  }
  waiting_ = latentDraws_ ? latentDraws_->wait() : app_.wait;
  const Judged* drawn = latentDraws_ ? latentDraws_->at(latentNumber_) : nullptr;
  if (drawn == nullptr) {
    if (latentDraws_ && latentDraws_->atMost(latentNumber_ + 1) <= latentNumber_)
      waiting_ = {.error = "Pick a level in the gallery first."};
    return;
  }
  editing_.level = shelved_ = drawn->sample.level;
  editing_.asked = drawn->sample.asked;
  editing_.draw = number;
  keepMarks();
  if (latentDraws_->request().latent == request.latent && latentNumber_ == wanted) wanted_ = Wanted::kNothing;
  latentDraws_.reset();
}

void Editor::update(GameEntry& entry) {
  if (request_.keep && (!editing_.level || request_.keep->rows != editing_.level->rows ||
                        request_.keep->columns != editing_.level->columns)) {
    request_.keep.reset();
  }
  if (wanted_ == Wanted::kRedraw && !request_.keep) wanted_ = Wanted::kNothing;
  if (wanted_ == Wanted::kRedraw) awaitRedraw(entry);
  if (wanted_ == Wanted::kLatent || !editing_.level) awaitLatent(entry);
  if (wanted_ == Wanted::kNothing && editing_.level) waiting_.reset();
}

}  // namespace tw
