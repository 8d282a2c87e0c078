#include "web/app/level.hpp"

#include <algorithm>
#include <cmath>

#include "shared/model/gan_sampler.hpp"
#include "web/app/app.hpp"

namespace tw {
namespace {

/// Rounds to what a link keeps, so that the link reproduces the screen.
float toHundredths(float value) { return std::strtof(fixed(value, 2).c_str(), nullptr); }

bool takesLatent(const ModelEntry* model) { return model != nullptr && model->card.can().latent; }

std::vector<float> latentNow(const AppState& state) {
  const auto& [vector, walkTo, walk, moved] = state.editing.latent;
  std::vector<float> latent =
      vector.empty() ? latentOf(state.request, state.editing.number.value_or(0)) : vector;
  latent.resize(kLatentSize);
  const std::vector<float> to = walkTo ? latentOf(state.request, *walkTo) : latent;
  for (std::size_t i = 0; i < std::min(latent.size(), to.size()); ++i)
    latent[i] = std::lerp(latent[i], to[i], walk);
  return latent;
}

/// Fetches the sample that the state names, at its place in a GAN's latent space.
bool awaitSample(App& app, const GameEntry& entry, Wait& wait) {
  AppState& state = app.state;
  const ModelEntry* model = entry.findModel(state.source);
  const int number = state.editing.number.value_or(0);
  Request request = model == nullptr ? Request{} : state.request;
  if (takesLatent(model) && state.editing.latent != Latent{}) request.latent = latentNow(state);
  const auto cache = samplesOf(app, entry, state.source, request, wait);
  if (!cache) return false;
  const Judged* found = cache->at(number);
  if (found == nullptr) {
    wait = cache->atMost(number + 1) <= number ? Wait{.error = "Pick a level in the gallery first."}
                                               : cache->wait();
    return false;
  }
  app.editor.replace(*entry.game, state.editing, found->sample);
  state.editing.number = number;
  state.editing.latent.moved = false;
  return true;
}

std::string explain(const Game& game, const Verdict& verdict, std::string reason) {
  if (verdict.playable() && game.win != WinConditions{.reach = true}) {
    return text(game.win.collect || game.judgedBySimulation ? "One" : "The shortest",
                " solution moves through ", counted(verdict.pathCost, "tile"), '.');
  }
  if (verdict.playable())
    return text(game.judgedBySimulation ? "A run" : "The shortest way", " from start to goal moves through ",
                counted(verdict.pathCost, "tile"), '.');
  reason[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(reason[0])));
  if (verdict.outcome == Outcome::kBlocked)
    return text(reason, ". The hatched area is as far as the player gets.", game.note.empty() ? "" : " ",
                game.note);
  return reason + (verdict.outcome == Outcome::kUnknown ? "." : ". Paint it right, or let Repair decide.");
}

std::shared_ptr<const LevelReport> makeReport(const Game& game, LevelReport report) {
  const Level& level = report.level;
  Assessor assess(game, report.pairs.value_or(anyPairs()));
  report.assessment = assess({level});
  const Verdict& verdict = report.assessment.verdict;
  report.title = verdict.playable()                     ? "Playable"
                 : verdict.outcome == Outcome::kUnknown ? "Unknown"
                                                        : "Not playable";
  report.explanation = explain(game, verdict, assess.judge().reason(level));
  if (report.pairs && !report.assessment.wellFormed) {
    report.flawed = flaws(game, *report.pairs, level);
    report.explanation += ' ' + describeMisfits(game, report.assessment);
  }
  const Measurements values = assess.judge().measure(level);
  for (int i = 0; i < std::ssize(values); ++i) {
    const auto value = values[i];
    if (value && i != game.featureIndex) report.measures += " · " + game.measures[i].describe(*value);
  }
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
  if (brush.symbol == game.undecided) return brush.wholeColumn ? "Marking columns" : "Marking tiles";
  return brush.symbol == 0 ? "" : "Painting " + game.tile(brush.symbol).name;
}

}  // namespace

bool awaitLevel(App& app, const GameEntry& entry, Wait& wait) {
  AppState& state = app.state;
  Editing& editing = state.editing;
  if (!editing.level) editing.keep.reset();
  if (!editing.level && !awaitSample(app, entry, wait)) return false;
  const Level level = editing.level.value_or(Level{});
  const Game& game = *entry.game;
  if (editing.keep && (editing.keep->rows != level.rows || editing.keep->columns != level.columns))
    editing.keep.reset();
  // Release 0.1 left the gallery's width out of a level's link.
  if (editing.number && level.columns != game.columns && entry.findModel(state.source) != nullptr &&
      level.columns <= kMaxRequestColumns)
    state.request.columns = level.columns;
  app.editor.follow(game, editing);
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
  if (takesLatent(entry.findModel(app.state.source)) && editing.number) {
    screen.latent = latentNow(app.state);
    if (Wait wait; editing.latent.moved && !awaitSample(app, entry, wait)) screen.wait = wait;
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
  screen.facts = text(counted(report.assessment.verdict.features, game.feature().noun),
                      editing.asked ? text(" (asked for ", *editing.asked, ')') : "", report.measures);
  screen.activity = activityOf(game, app.visit.brush);
  screen.counts = countsOnOffer(*entry.definition, {.features = editing.wanted, .keep = editing.keep});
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
