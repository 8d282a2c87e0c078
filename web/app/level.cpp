#include "web/app/level.hpp"

#include <algorithm>
#include <cmath>

#include "shared/model/gan_drawing.hpp"
#include "web/app/app.hpp"

namespace tw {
namespace {

/// Rounds to what a link keeps, so that the link reproduces the screen.
float toHundredths(float value) { return std::strtof(fixed(value, 2).c_str(), nullptr); }

bool isGan(const ModelEntry* model) { return model != nullptr && !model->id.starts_with("lstm"); }

std::vector<float> latentNow(const AppState& state) {
  const auto& [vector, walkTo, walk, moved] = state.editing.latent;
  std::vector<float> latent =
      vector.empty() ? latentOf(state.request, state.editing.draw.value_or(0)) : vector;
  latent.resize(kLatentSize);
  const std::vector<float> to = walkTo ? latentOf(state.request, *walkTo) : latent;
  for (std::size_t i = 0; i < std::min(latent.size(), to.size()); ++i)
    latent[i] = std::lerp(latent[i], to[i], walk);
  return latent;
}

/// Fetches the draw that the state names, at its place in a GAN's latent space.
bool awaitDraw(App& app, const GameEntry& entry, Wait& wait) {
  AppState& state = app.state;
  const ModelEntry* model = entry.findModel(state.source);
  const int number = state.editing.draw.value_or(0);
  Request request = model == nullptr ? Request{} : state.request;
  if (isGan(model) && state.editing.latent != Latent{}) request.latent = latentNow(state);
  const auto draws = drawsOf(app, entry, state.source, request, wait);
  if (!draws) return false;
  const Judged* drawn = draws->at(number);
  if (drawn == nullptr) {
    wait = draws->atMost(number + 1) <= number ? Wait{.error = "Pick a level in the gallery first."}
                                               : draws->wait();
    return false;
  }
  app.editor.replace(state.editing, drawn->sample);
  state.editing.draw = number;
  state.editing.latent.moved = false;
  return true;
}

std::string explain(const Game& game, const Verdict& verdict) {
  if (verdict.playable())
    return text(game.judgedBySimulation ? "A run" : "The shortest way", " from start to goal moves through ",
                counted(verdict.pathCost, "tile"), '.');
  if (verdict.outcome == Outcome::kBlocked)
    return "No chain of moves reaches the goal. The hatched area is as far as the player gets.";
  if (verdict.outcome == Outcome::kUnknown)
    return "The search gave up before it found a way or ruled one out.";
  return text("It has ", label(verdict.outcome),
              ", and a level needs exactly one of each. Paint one, or let Repair decide.");
}

std::shared_ptr<const LevelReport> makeReport(const Game& game, LevelReport report) {
  const Level& level = report.level;
  report.assessment = Assessor(game, report.pairs.value_or(anyPairs()))({level});
  const Verdict& verdict = report.assessment.verdict;
  report.title = verdict.playable()                     ? "Playable"
                 : verdict.outcome == Outcome::kUnknown ? "Unknown"
                                                        : "Not playable";
  report.explanation = explain(game, verdict);
  if (report.pairs && !report.assessment.wellFormed) {
    report.flawed = flaws(game, *report.pairs, level);
    report.explanation += ' ' + describeMisfits(game, report.assessment);
  }
  const Shape shape = measureShape(game, level);
  report.measures = text("density ", fixed(shape.density, 2), " · linearity ", fixed(shape.linearity, 2),
                         " · leniency ", fixed(shape.leniency, 2));
  if (report.corpus) report.nearest = report.corpus->reference.nearest(level);
  return std::make_shared<LevelReport>(std::move(report));
}

/// A model of someone's own may have learned from other levels than the game's corpus.
std::shared_ptr<const LevelReport> reportOn(App& app, const GameEntry& entry, const Level& level) {
  Wait ignored;  // the level is shown at once; only its flaws and its nearest wait
  LevelReport wanted{.level = level, .pairs = entry.pairs(ignored), .libraryRevision = app.libraryRevision};
  wanted.corpus = corpusOf(app, entry, ignored);
  const ModelEntry* model = entry.findModel(app.state.source);
  if (const auto own = model != nullptr && model->file.document() ? model->file.get(ignored) : nullptr) {
    app.uses([&] {
      return Ingredient{"the model " + model->label, model->name(), model->file.document(),
                        Ingredient::Role::kDetail};
    });
    wanted.pairs = own->model.card.pairs;
    if (wanted.corpus && !wanted.corpus->trained(own->model)) wanted.corpus = nullptr;
  }
  const auto inputs = [](const LevelReport& r) {
    return std::tie(r.level, r.pairs, r.corpus, r.libraryRevision);
  };
  const auto* before = std::get_if<LevelScreen>(&app.screen);
  const bool known =
      before != nullptr && before->entry == &entry && inputs(*before->report) == inputs(wanted);
  return known ? before->report : makeReport(*entry.game, std::move(wanted));
}

std::string activityOf(const Game& game, Brush brush) {
  if (brush.symbol == kUndecided) return brush.wholeColumn ? "Marking columns" : "Marking tiles";
  return brush.symbol == 0 ? "" : "Painting " + game.tiles[game.indexOf(brush.symbol)].name;
}

}  // namespace

bool awaitLevel(App& app, const GameEntry& entry, Wait& wait) {
  AppState& state = app.state;
  Editing& editing = state.editing;
  if (!editing.level) editing.keep.reset();
  if (!editing.level && !awaitDraw(app, entry, wait)) return false;
  const Level level = editing.level.value_or(Level{});
  const Game& game = *entry.game;
  if (editing.keep && (editing.keep->rows != level.rows || editing.keep->columns != level.columns))
    editing.keep.reset();
  // Release 0.1 left the gallery's width out of a level's link.
  if (editing.draw && level.columns != game.columns && entry.findModel(state.source) != nullptr &&
      level.columns <= kMaxRequestColumns)
    state.request.columns = level.columns;
  app.editor.follow(editing);
  const auto foreign =
      std::ranges::find_if_not(level.tiles, [&](char symbol) { return game.hasTile(symbol); });
  if (foreign == level.tiles.end()) return true;
  wait = {.error = text("This level has the tile '", *foreign, "', which ", game.title, " does not.")};
  return false;
}

LevelScreen levelScreen(App& app, const GameEntry& entry) {
  const Editing& editing = app.state.editing;
  const Game& game = *entry.game;
  LevelScreen screen{&entry};
  if (isGan(entry.findModel(app.state.source)) && editing.draw) {
    screen.latent = latentNow(app.state);
    if (Wait wait; editing.latent.moved && !awaitDraw(app, entry, wait)) screen.wait = wait;
  }
  app.editor.awaitRedraw(app, entry);
  if (app.visit.redraw) screen.wait = app.visit.redraw->wait;

  screen.report = reportOn(app, entry, editing.level.value_or(Level{}));
  const LevelReport& report = *screen.report;
  app.uses([&] {
    Ingredient flaws{"what tells which tiles fit together", "", entry.pairsFile(), Ingredient::Role::kDetail};
    for (const Position at : report.flawed) flaws.fingerprint += text(report.level.index(at), ' ');
    return flaws;
  });
  const auto& before = editing.before;
  const bool repaired =
      before && before->rows == report.level.rows && before->columns == report.level.columns;
  screen.outlined = repaired ? differences(*before, report.level) : report.flawed;
  screen.words = report.explanation;
  if (repaired)
    screen.words += text(" Repair changed ", counted(std::ssize(screen.outlined), "tile"), ", outlined.");
  screen.facts = text(counted(report.assessment.verdict.features, game.featureName),
                      editing.asked ? text(" (asked for ", *editing.asked, ')') : "", " · ", report.measures);
  screen.activity = activityOf(game, app.visit.brush);
  screen.counts = countsOnOffer(game, {.features = editing.wanted, .keep = editing.keep});
  return screen;
}

void moveLatent(App& app, std::vector<float> latent, int index, float value) {
  latent[index] = value;
  std::ranges::transform(latent, latent.begin(), toHundredths);
  // The walk starts again from here.
  app.state.editing.latent = {std::move(latent), app.state.editing.latent.walkTo, 0, true};
}

void walkLatent(App& app, int to, float share) {
  Latent& latent = app.state.editing.latent;
  latent = {latent.vector, to, toHundredths(share), true};
}

}  // namespace tw
