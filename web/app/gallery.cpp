#include "web/app/gallery.hpp"

#include <algorithm>

#include "web/app/app.hpp"

namespace tw {
namespace {

constexpr int kScored = 500;

std::string narrowingOf(const AppState& state, const GameEntry& entry) {
  const Filter& filter = state.filter;
  const auto nameOf = [](Measure measure) { return kMeasureNames[static_cast<int>(measure)]; };
  std::vector<std::string> parts;
  if (state.request.keep && entry.findModel(state.source) != nullptr)
    parts.emplace_back("Variations of one level");
  if (filter.show != Show::kAll && filter.show != usualShow(entry, state.source) && state.source != kCorpus)
    parts.push_back(text(kShowNames[static_cast<int>(filter.show)], " only"));
  if (filter.count) parts.push_back("With " + counted(*filter.count, entry.game->featureName));
  if (filter.measure) {
    const int decimals = isWhole(*filter.measure) ? 0 : 2;
    parts.push_back(text("With ", nameOf(*filter.measure), " from ", fixed(filter.least, decimals), " to ",
                         fixed(filter.most, decimals)));
  }
  if (filter.sort)
    parts.push_back(
        text("By ", nameOf(*filter.sort), filter.descending ? ", highest first" : ", lowest first"));
  return join(parts, " · ");
}

void measureSpread(GalleryScreen& screen) {
  Draws& draws = *screen.draws;
  if (draws.request().keep || draws.request().columns != 0 || draws.rates().usable.count == 0) return;
  Wait wait;
  const auto corpus = screen.entry->corpus.exists() ? screen.entry->corpus.get(wait) : nullptr;
  if (!screen.entry->corpus.exists() ||
      (corpus && draws.model() != nullptr && !corpus->trained(*draws.model()))) {
    screen.spreadMeaning = "Spread is not measured: the levels that these learned from are not here.";
    return;
  }
  const Scores* scores = corpus ? draws.scores(kScored, corpus.get()) : nullptr;
  if (scores == nullptr) {
    screen.spreadMeaning = wait.error.empty() ? "Measuring spread…" : wait.error;
    return;
  }
  screen.spread = "Spread " + describe(scores->spread);
  screen.spreadMeaning = text("Among the usable ones of the first ", scores->distinct.count,
                              ". At 1, they vary as much as the training levels; at 0, one level repeats.");
}

void exportWhenDrawn(App& app, const GameEntry& entry) {
  if (!app.visit.exporting) return;
  const Export how = *app.visit.exporting;
  const auto samples = app.gallery.gather(app.visit.exportCount);
  if (!samples) return;
  app.visit.exporting.reset();
  app.attempt([&] { exportLevels(app, entry, *samples, how); });
}

}  // namespace

std::vector<int> countsOnOffer(const Game& game, const Request& request) {
  std::vector<int> counts = game.classes;
  // A wide level holds as many more as it is wider.
  for (int& count : counts) count *= std::max(1, columnsOf(game, request) / game.columns);
  if (request.keep) {
    const int kept = game.countFeatures(*request.keep);
    counts = {kept, kept + 1, kept + 2, kept + 3};
  }
  if (request.features && std::ranges::count(counts, *request.features) == 0)
    counts.push_back(*request.features);
  return counts;
}

std::shared_ptr<Draws> followGallery(App& app, const GameEntry& entry, Wait& wait) {
  const AppState& state = app.state;
  Request request = entry.findModel(state.source) == nullptr ? Request{} : state.request;
  request.raw = state.filter.show != Show::kUsable;
  auto draws = drawsOf(app, entry, state.source, request, wait);
  if (draws) app.gallery.follow(draws, state.filter);
  return draws;
}

GalleryScreen galleryScreen(App& app, const GameEntry& entry) {
  GalleryScreen screen{&entry, entry.findModel(app.state.source)};
  screen.draws = followGallery(app, entry, screen.wait);
  screen.narrowing = narrowingOf(app.state, entry);
  screen.counts = countsOnOffer(*entry.game, app.state.request);
  useCorpus(app, entry);
  if (!screen.draws || app.listingIngredients()) return screen;
  // A list is laid out whole, so that its scroll bar is true, unless judging all of it would take seconds.
  app.gallery.extend(screen.model == nullptr && !entry.game->judgedBySimulation ? INT32_MAX : 1);
  if (app.state.filter.sort && screen.model != nullptr) {
    screen.narrowing += text(", among the first ", grouped(app.gallery.sorted()), " draws",
                             app.gallery.ended() ? "" : text(" so far, of ", grouped(Selection::kSorted)));
  }
  measureSpread(screen);
  exportWhenDrawn(app, *screen.entry);
  return screen;
}

void exportShown(App& app, Export how) {
  app.visit.exporting = how;
  // At once if they are there, since a browser may copy only during the press.
  if (const GameEntry* entry = app.library.findGame(app.state.game)) exportWhenDrawn(app, *entry);
}

void chooseSource(App& app, const GameEntry& entry, const std::string& source) {
  AppState& state = app.state;
  // Failures are worth following from one model to the next. A filter would only hide a list's levels.
  const bool chosen = state.filter.show != usualShow(entry, state.source);
  if (entry.findModel(source) == nullptr || entry.findModel(state.source) == nullptr) {
    state.filter = {.show = usualShow(entry, source)};
  } else if (!chosen) {
    state.filter.show = usualShow(entry, source);
  }
  state.source = source;
  state.request = {.seed = state.request.seed, .temperature = state.request.temperature};
}

void chooseWidth(App& app, const Game& game, int columns) {
  app.state.request.columns = columns == game.columns ? 0 : columns;
  app.state.request.features.reset();
}

float rangeLimit(const App& app, const Game& game, Measure measure) {
  const int columns = columnsOf(game, app.state.request);
  return isWhole(measure) ? static_cast<float>(measure == Measure::kPathCost ? 4 * columns : columns / 2) : 1;
}

void chooseRange(App& app, const Game& game, std::optional<Measure> measure) {
  Filter& filter = app.state.filter;
  filter.measure = measure;
  filter.least = 0;
  filter.most = measure ? rangeLimit(app, game, *measure) : 1;
}

void showEverything(App& app, const GameEntry& entry) {
  AppState& state = app.state;
  state.filter = {.show = usualShow(entry, state.source)};
  if (state.request.keep)
    state.request = {.seed = state.request.seed, .temperature = state.request.temperature};
}

}  // namespace tw
