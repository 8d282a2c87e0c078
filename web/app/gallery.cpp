#include "web/app/gallery.hpp"

#include <algorithm>

#include "web/app/app.hpp"

namespace tw {
namespace {

constexpr int kScored = 500;
constexpr int kSearchedAndScored = 96;
constexpr std::int64_t kWorkForLayout = 15'000'000;

std::string narrowingOf(const AppState& state, const GameEntry& entry) {
  const Filter& filter = state.filter;
  const Game& game = *entry.game;
  std::vector<std::string> parts;
  if (state.request.keep && entry.findModel(state.source) != nullptr)
    parts.emplace_back("Variations of one level");
  if (filter.show != Show::kAll && filter.show != usualShow(entry, state.source) && state.source != kCorpus)
    parts.push_back(text(kShowNames[static_cast<int>(filter.show)], " only"));
  if (filter.varied) parts.emplace_back("No two alike");
  if (filter.count) parts.push_back("With " + counted(*filter.count, entry.game->feature().noun));
  if (const auto ranged = game.findMeasure(filter.measure)) {
    const Measure& measure = game.measures[*ranged];
    const int decimals = measure.isWhole() ? 0 : 2;
    parts.push_back(text("With ", measure.label(), " from ", fixed(filter.least, decimals), " to ",
                         fixed(filter.most, decimals)));
  }
  if (const auto sorted = game.findMeasure(filter.sort))
    parts.push_back(text("By ", game.measures[*sorted].label(),
                         filter.descending ? ", highest first" : ", lowest first"));
  return join(parts, " · ");
}

void measureSpread(GalleryScreen& screen) {
  SampleCache& cache = *screen.cache;
  const Request& request = cache.request();
  if (request.keep || request.columns != 0 || request.rows != 0 || cache.rates().usable.count == 0) return;
  constexpr std::string_view kScale =
      ". At 1, they vary as much as the training levels; at 0, one level repeats.";
  // A planner's card spares the visitor the corpus, and 500 samples.
  const bool isPlanner = screen.model != nullptr && screen.model->card.can().measures;
  if (const std::optional<Scores> scores = isPlanner ? screen.model->card.scores : std::nullopt;
      scores && request == Request{.seed = request.seed}) {
    screen.spread = "Spread " + describeSpread(*scores);
    screen.spreadMeaning = text("Among the usable ones of the samples on its card", kScale);
    return;
  }
  Wait wait;
  const auto corpus = screen.entry->corpus.exists() ? screen.entry->corpus.get(wait) : nullptr;
  if (!screen.entry->corpus.exists() ||
      (corpus && cache.model() != nullptr && !corpus->trained(*cache.model()))) {
    screen.spreadMeaning = cache.model() == nullptr
                               ? "Spread is not measured: this game has no corpus here."
                               : "Spread is not measured: the levels that these learned from are not here.";
    return;
  }
  const Scores* scores =
      corpus ? cache.scores(cache.model() != nullptr && cache.model()->card.family == Family::kSearch
                                ? kSearchedAndScored
                                : kScored,
                            corpus.get())
             : nullptr;
  if (scores == nullptr) {
    screen.spreadMeaning = wait.error.empty() ? "Measuring spread…" : wait.error;
    return;
  }
  screen.spread = "Spread " + describeSpread(*scores);
  screen.spreadMeaning = text("Among the usable ones of the first ", scores->distinct.count, kScale);
}

void exportWhenSampled(App& app, const GameEntry& entry) {
  if (!app.visit.exporting) return;
  const Export how = *app.visit.exporting;
  const auto samples = app.gallery.gather(app.visit.exportCount);
  if (!samples) return;
  app.visit.exporting.reset();
  app.attempt([&] { exportLevels(app, entry, *samples, how); });
}

}  // namespace

std::string lackedMeasure(const Game& game, std::initializer_list<std::string_view> names) {
  std::vector<std::string> known;
  for (const Measure& measure : game.measures) known.push_back(measure.name);
  for (const std::string_view name : names) {
    if (!name.empty() && !game.findMeasure(name))
      return text(game.title, " has no measure called '", name, "'. It has ", listed(known, "and"), '.');
  }
  return {};
}

std::vector<int> countsOnOffer(const Definition& definition, const Request& request) {
  const Game& game = definition.game;
  std::vector<int> counts = definition.recipe.classes;
  // A wide level holds as many more as it is wider.
  for (int& count : counts)
    count *= std::max(1, columnsOf(game, request) * rowsOf(game, request) / (game.rows * game.columns));
  if (request.keep) {
    const int kept = game.countFeatures(*request.keep);
    counts = {kept, kept + 1, kept + 2, kept + 3};
  }
  if (request.features && std::ranges::count(counts, *request.features) == 0)
    counts.push_back(*request.features);
  return counts;
}

std::shared_ptr<SampleCache> followGallery(App& app, const GameEntry& entry, Wait& wait) {
  const AppState& state = app.state;
  Request request = entry.findModel(state.source) == nullptr ? Request{} : state.request;
  request.raw = state.filter.show != Show::kUsable;
  auto cache = samplesOf(app, entry, state.source, request, wait);
  if (cache) app.gallery.follow(cache, state.filter);
  return cache;
}

GalleryScreen galleryScreen(App& app, const GameEntry& entry) {
  GalleryScreen screen{&entry, entry.findModel(app.state.source)};
  screen.cache = followGallery(app, entry, screen.wait);
  screen.narrowing = narrowingOf(app.state, entry);
  screen.counts = countsOnOffer(*entry.definition, app.state.request);
  useCorpus(app, entry);
  if (!screen.cache || app.listingIngredients()) return screen;
  // A list is laid out whole, so that its scroll bar is true, unless judging all of it would take seconds.
  Selection& selection = app.gallery;
  selection.extend(1);
  while (screen.model == nullptr && !selection.ended() && !screen.cache->behind() &&
         screen.cache->work() < kWorkForLayout)
    selection.extend(static_cast<int>(selection.numbers().size()) + 1);
  if (!app.state.filter.sort.empty() && screen.model != nullptr) {
    screen.narrowing += text(", among the first ", grouped(app.gallery.sorted()), " samples",
                             app.gallery.ended() ? "" : text(" so far, of ", grouped(Selection::kSorted)));
  }
  measureSpread(screen);
  exportWhenSampled(app, *screen.entry);
  return screen;
}

void exportShown(App& app, Export how) {
  app.visit.exporting = how;
  // At once if they are there, since a browser may copy only during the press.
  if (const GameEntry* entry = app.library.findGame(app.state.game)) exportWhenSampled(app, *entry);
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
  state.request = state.request.plain();
}

void chooseWidth(App& app, const Game& game, int columns) {
  app.state.request.columns = columns == game.columns ? 0 : columns;
  app.state.request.rows = 0;
  app.state.request.features.reset();
  app.state.request.asks.clear();
  if (columns <= game.columns) app.state.request.curve.clear();
}

void chooseHeight(App& app, const Game& game, int rows) {
  chooseWidth(app, game, game.columns);
  app.state.request.rows = rows == game.rows ? 0 : rows;
}

float rangeLimit(const GalleryScreen& screen, int measure) {
  constexpr int kLookedAt = 24;
  if (!screen.entry->game->measures[measure].isWhole()) return 1;
  double most = 5;
  for (const Judged& level : screen.cache ? screen.cache->head(kLookedAt) : std::span<const Judged>())
    most = std::max(most, level.measures[measure].value_or(0));
  return static_cast<float>(3 * most);
}

void chooseRange(App& app, const GalleryScreen& screen, const std::string& measure) {
  Filter& filter = app.state.filter;
  const auto index = screen.entry->game->findMeasure(measure);
  filter.measure = measure;
  filter.least = 0;
  filter.most = index ? rangeLimit(screen, *index) : 1;
}

void showEverything(App& app, const GameEntry& entry) {
  AppState& state = app.state;
  state.filter = {.show = usualShow(entry, state.source)};
  if (state.request.keep) state.request = state.request.plain();
}

}  // namespace tw
