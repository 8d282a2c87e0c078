#include "web/app/comparison.hpp"

#include <algorithm>

#include "web/app/app.hpp"

namespace tw {
namespace {

using Column = CompareScreen::Column;

constexpr int kCorpusPlotted = 3000;

void makeWhole(AppState& state, const GameEntry& entry) {
  if (state.compared.empty()) {
    for (const ModelEntry& model : entry.models) {
      if (model.listed && state.compared.size() < 2) state.compared.push_back(model.name());
    }
    if (entry.corpus.exists() || state.compared.empty())
      state.compared.push_back(entry.corpus.exists() ? text(kCorpus) : defaultSource(entry));
  }
  state.compared.resize(std::min(state.compared.size(), kMostCompared));
  for (std::string& source : state.compared) source = pinned(entry, source);
  state.samples = std::clamp(state.samples, 1, kMostEvaluated);
  if (!state.counts.empty()) state.counts.resize(state.compared.size(), state.samples);
}

void measure(Column& column, const LoadedCorpus* corpus, const std::optional<Wait>& forCorpus) {
  const int count = column.cache->atMost(column.wanted);
  column.levels = column.cache->head(count);
  column.wait = column.cache->wait();
  const auto done = std::ssize(column.levels);
  if (count == 0) {
    column.wait = {.error =
                       column.wanted == 0 ? "Cancelled before its first level." : "It has no such levels."};
  } else if (done < count && done > 0 && column.wait.error.empty()) {
    column.wait = {text(grouped(done), " of ", grouped(count)), static_cast<double>(done) / count};
  } else if (done == count && forCorpus) {
    column.wait = *forCorpus;
  } else if (done == count) {
    column.scores = column.cache->scores(count, corpus);
    column.wait = {};
  }
}

std::optional<int> firstIn(const ExpressiveRange& range, std::span<const Judged> levels, int bin) {
  const auto found =
      std::ranges::find_if(levels, [&](const Judged& level) { return range.binOf(level) == bin; });
  return found == levels.end() ? std::nullopt : std::optional(static_cast<int>(found - levels.begin()));
}

void migrateBin(AppState& state, const CompareScreen& screen, std::span<const Judged> corpus) {
  if (!state.bin) return;
  const Game& game = *screen.entry->game;
  constexpr int kSquares = ExpressiveRange::kBins * ExpressiveRange::kBins;
  const int column = *state.bin / kSquares;
  if (column >= std::ssize(screen.columns)) return state.bin.reset();
  const auto number =
      firstIn(ExpressiveRange::ofFirstRelease(game, corpus, game.findMeasure(state.x).value_or(0),
                                              game.findMeasure(state.y).value_or(0)),
              screen.columns[column].levels, *state.bin % kSquares);
  if (number) state.picked = {column, *number};
  if (number || screen.columns[column].scores != nullptr) state.bin.reset();
}

void plot(const AppState& state, CompareScreen& screen, std::span<const Judged> corpus) {
  std::vector<std::span<const Judged>> sets{corpus};
  for (const Column& column : screen.columns) sets.push_back(column.levels);
  const Game& game = *screen.entry->game;
  const ExpressiveRange& range = screen.range.emplace(game, sets, game.findMeasure(state.x).value_or(0),
                                                      game.findMeasure(state.y).value_or(0));
  screen.ofCorpus = range.count(corpus);
  for (Column& column : screen.columns) {
    column.counts = range.count(column.levels);
    std::int64_t missing = std::ssize(column.levels);
    for (const int count : column.counts) missing -= count;
    if (missing > 0)
      column.leftOut = text("Left out: ", counted(missing, "unplayable level"), ", with no path.");
  }
  if (state.picked.size() != 2 || state.picked[0] >= std::ssize(screen.columns)) return;
  Column& column = screen.columns[state.picked[0]];
  if (state.picked[1] < std::ssize(column.levels))
    column.chosenBin = range.binOf(column.levels[state.picked[1]]);
  for (int i = 0; column.chosenBin && i < std::ssize(column.levels); ++i) {
    if (range.binOf(column.levels[i]) == column.chosenBin) screen.chosenLevels.push_back(i);
  }
}

}  // namespace

const Column* CompareScreen::chosen() const {
  const auto found =
      std::ranges::find_if(columns, [](const Column& column) { return column.chosenBin.has_value(); });
  return found == columns.end() ? nullptr : &*found;
}

CompareScreen compareScreen(App& app, const GameEntry& entry) {
  AppState& state = app.state;
  makeWhole(state, entry);
  CompareScreen screen{&entry};
  const Request request{.seed = state.request.seed,
                        .features = state.request.features,
                        .temperature = state.request.temperature,
                        .raw = true};
  for (const std::string& source : state.compared) {
    Column& column = screen.columns.emplace_back(Column{sourceLabel(entry, source)});
    const bool isModel = entry.findModel(source) != nullptr;
    column.cache =
        samplesOf(app, entry, source, isModel ? request : Request{.features = request.features}, column.wait);
    column.wanted = state.counts.empty() ? state.samples
                                         : std::min(state.samples, state.counts[screen.columns.size() - 1]);
    if (source == kCorpus && request.features)
      column.label += ", " + counted(*request.features, entry.game->feature().noun);
  }
  Wait wait;
  const auto corpus = corpusOf(app, entry, wait);
  if (app.listingIngredients()) return screen;

  const auto ofCorpus = corpus ? samplesOf(app, entry, text(kCorpus), {}, wait) : nullptr;
  // Grown first and to its full length, since growing it later would move a column's levels.
  const bool corpusIsCompared = std::ranges::count(screen.columns, ofCorpus, &Column::cache) > 0;
  if (ofCorpus && corpusIsCompared) ofCorpus->head(state.samples);
  const auto plotted = ofCorpus ? ofCorpus->head(kCorpusPlotted) : std::span<const Judged>();
  const bool corpusAwaited = entry.corpus.exists() && !corpus;
  for (Column& column : screen.columns) {
    if (column.cache) measure(column, corpus.get(), corpusAwaited ? std::optional(wait) : std::nullopt);
  }
  if (!corpusAwaited) migrateBin(state, screen, plotted);
  plot(state, screen, plotted);
  screen.others = sourcesOf(entry);
  std::erase_if(screen.others, [&](const SourceChoice& source) {
    return state.compared.size() == kMostCompared || std::ranges::count(state.compared, source.name) > 0;
  });
  return screen;
}

void addCompared(App& app, const std::string& source) { app.state.compared.push_back(source); }

void removeCompared(App& app, std::size_t column) {
  AppState& state = app.state;
  if (state.compared.size() < 2) return;
  const auto at = static_cast<std::ptrdiff_t>(column);
  state.compared.erase(state.compared.begin() + at);
  if (column < state.counts.size()) state.counts.erase(state.counts.begin() + at);
  state.picked.clear();
}

void evaluate(App& app, int samples) {
  app.state.samples = samples;
  app.state.counts.clear();
}

void cancelComparison(App& app, const CompareScreen& screen) {
  app.state.counts.clear();
  for (const Column& column : screen.columns)
    app.state.counts.push_back(column.underWay() ? static_cast<int>(column.levels.size()) : column.wanted);
}

void chooseSquare(App& app, const CompareScreen& screen, int column, int bin) {
  const auto number =
      screen.range ? firstIn(*screen.range, screen.columns[column].levels, bin) : std::nullopt;
  if (!number) return;
  app.state.picked = {column, *number};
  app.visit.justPicked = true;
}

Table comparisonTable(const CompareScreen& screen) {
  Table table{{"source"}};
  for (const Column& column : screen.columns) {
    table.push_back({column.label});
    appendScores(table, column.scores == nullptr ? Scores{} : *column.scores);
    if (column.scores == nullptr) std::fill(table.back().begin() + 1, table.back().end(), "");
  }
  table.front().emplace_back("status");
  for (std::size_t i = 0; i < screen.columns.size(); ++i) {
    const Column& column = screen.columns[i];
    table[i + 1].push_back(column.scores != nullptr ? "done"
                           : column.underWay()      ? "not finished"
                                                    : column.wait.error);
  }
  return table;
}

}  // namespace tw
