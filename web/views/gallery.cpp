#include <algorithm>

#include "shared/model/canvas.hpp"
#include "web/app/navigation.hpp"
#include "web/views/asking.hpp"
#include "web/views/card_grid.hpp"
#include "web/views/parts.hpp"
#include "web/views/screens.hpp"
#include "web/widgets/scrolling.hpp"

namespace tw {
namespace {

void widthControl(App& app, const Game& game) {
  ui::section("Width in columns");
  ui::Row row;
  row.place(0);
  if (const auto typed =
          numberControl(app, "Width", columnsOf(game, app.state.request), 4, kMaxRequestColumns, 70))
    chooseWidth(app, game, static_cast<int>(*typed));
  for (const int preset : {game.columns, 200, kMaxRequestColumns}) {
    if (row.button(grouped(preset), ui::Look::kPlain, text("Width ", preset))) chooseWidth(app, game, preset);
  }
}

void sizeControls(App& app, const Game& game, const ModelEntry& model) {
  Request& request = app.state.request;
  if (!model.card.can().heights || !growsUpwards(game)) {
    widthControl(app, game);
  } else {
    ui::section("Height in rows");
    ui::Row row;
    for (const int times : {1, 2, 4}) {
      const int rows = times * game.rows;
      if (row.button(text(rows), ui::chosenIf(rowsOf(game, request) == rows), text("Height ", rows)))
        chooseHeight(app, game, rows);
    }
  }
  if (request.columns > game.columns || request.rows > game.rows || !request.curve.empty())
    curveControl(game, model, request);
}

/// The ways to other views of this source.
void otherViews(App& app, const GalleryScreen& screen, ui::Row& row) {
  if (row.button("Map")) showPage(app, Page::kMap);
  if (endlessModel(app.state, *screen.entry) != nullptr && row.button("Play endless"))
    showPage(app, Page::kEndless);
}

void filterControls(App& app, const GalleryScreen& screen) {
  const Game& game = *screen.entry->game;
  Filter& filter = app.state.filter;
  if (const std::vector<int>& classes = screen.entry->definition->recipe.classes; !classes.empty()) {
    ui::section("With this many " + plural(game.feature().noun));
    ui::Row counts;
    if (counts.button("any", ui::chosenIf(!filter.count), "Count any")) filter.count.reset();
    for (int count = 0; count <= classes.back(); ++count) {
      if (counts.button(text(count), ui::chosenIf(filter.count == count), text("Count ", count)))
        filter.count = count;
    }
  }
  ui::section("Within a range of");
  if (std::string measure = filter.measure; measureControl(game, "Range", measure, "nothing"))
    chooseRange(app, screen, measure);
  if (const auto measure = game.findMeasure(filter.measure)) {
    const float most = rangeLimit(screen, *measure);
    const int decimals = game.measures[*measure].isWhole() ? 0 : 2;
    ui::slider("From", filter.least, 0, most, decimals);
    ui::slider("To", filter.most, 0, most, decimals);
  }
  ui::section("Sorted by");
  measureControl(game, "Sort", filter.sort, "order sampled");
  if (!filter.sort.empty()) ui::Row().toggle("Highest first", filter.descending);
}

void showRates(const GalleryScreen& screen) {
  const SampleCache& cache = *screen.cache;
  const bool redrawn = redrawsFlaws(*screen.entry->game, cache.request());
  ui::section(
      text(screen.model == nullptr ? "Levels" : (redrawn ? "Samples, with flaws redrawn," : "Raw samples"),
           " so far, with 95% intervals"));
  ui::part("rates", [&] {
    showRate(cache.request().asks.empty() ? "Usable" : "Usable and on target", cache.rates().usable);
    if (cache.rates().sound != cache.rates().usable) showRate("Sound, in any style", cache.rates().sound);
    showRate("Playable", cache.rates().playable);
    if (!screen.spread.empty()) ui::say(screen.spread);
  });
  if (!screen.spreadMeaning.empty()) ui::hint(screen.spreadMeaning);
}

void exportControls(App& app, SampleCache& cache) {
  Visit& visit = app.visit;
  ui::section(text("Export the first ", grouped(visit.exportCount), " shown"));
  ui::Row row;
  row.place(0);
  if (const auto typed = numberControl(app, "Levels to export", visit.exportCount, 1, kMostExported, 70))
    visit.exportCount = static_cast<int>(*typed);
  if (const auto how = exportMenu(row)) exportShown(app, *how);
  if (!visit.exporting) return;
  if (row.button("Cancel")) visit.exporting.reset();
  showWait(cache.wait());
}

void heading(App& app, const GalleryScreen& screen) {
  if (app.state.inLesson() || ui::squat()) return;
  if (const Game& game = *screen.entry->game; screen.model == nullptr && !game.summary.empty()) {
    ui::say(game.summary, ui::narrow() ? ui::Font::kStrong : ui::Font::kTitle);
    ui::hint(text(ui::narrow() ? "Tap" : "Click", " a level to play or edit it."));
  } else if (screen.model != nullptr) {
    ui::say(text(screen.model->card.family == Family::kSearch ? "Search, with nothing learned,"
                                                              : "A neural network",
                 " is making these levels in your browser."),
            ui::narrow() ? ui::Font::kStrong : ui::Font::kTitle);
    const char* way = screen.entry->game->judgedBySimulation || screen.entry->game->win.collect
                          ? "one way"
                          : "the shortest way";
    ui::hint(ui::narrow() ? text("The dots are ", way, " through. Tap a level to play or edit it.")
                          : text("Each is checked by the rules; the dots are ", way,
                                 " through. Click a level to play or edit it."));
  }
  ui::Row row;
  otherViews(app, screen, row);
}

/// Scrolls to the state's top card when that or the layout has changed, and otherwise keeps the state up to
/// date.
void followScroll(App& app, const CardGrid& grid) {
  int& top = app.state.top;
  const bool arrived = ui::changedInRegion("visit", app.visit.number);
  const bool resized =
      ui::changedInRegion("layout", grid.layout() + static_cast<int>(ImGui::GetWindowHeight()));
  const bool scrolled = ui::changedInRegion("scroll", static_cast<int>(ImGui::GetScrollY()));
  const bool placing = ui::changedInRegion("top", top) || arrived || resized;
  const bool placed = ui::changedInRegion("placing", placing ? 1 : 0);
  if (placing) {
    ImGui::SetScrollY(grid.scrollTo(top));
    ui::animating() = true;
  } else if (scrolled && !placed) {
    top = grid.visible().first;
    ui::changedInRegion("top", top);
  }
}

void footer(const App& app, const GalleryScreen& screen) {
  const Selection& selection = app.gallery;
  if (!selection.ended()) {
    showWait(screen.cache->wait());
  } else if (!selection.gaveUp().empty()) {
    ui::say(selection.gaveUp(), ui::Font::kBody, ui::kBad);
  } else if (selection.numbers().empty()) {
    ui::say(screen.cache->atMost(1) == 0
                ? "Nothing here yet. Levels that you star or edit are kept in My work."
                : "No level passes the filters.");
  }
}

}  // namespace

void showControls(App& app, const GalleryScreen& screen) {
  AppState& state = app.state;
  const Game& game = *screen.entry->game;
  gameControl(app, *screen.entry);
  sourceControl(app, *screen.entry);
  if (screen.model != nullptr) {
    seedControl(app);
    featuresControl(game, state.request.features, screen.counts);
    const bool usualSize = !state.request.keep && state.request.columns == 0 && state.request.rows == 0;
    if (usualSize || !state.request.asks.empty()) targetControls(*screen.entry, *screen.model, state.request);
    if (screen.model->card.family != Family::kSearch) temperatureControl(state.request);
    if (screen.model->card.can().widths && !state.request.keep) sizeControls(app, game, *screen.model);
  }
  ui::section("Show");
  const std::vector<std::string> shows(kShowNames.begin(), kShowNames.end());
  if (const auto picked = ui::choose("Show", shows, static_cast<int>(state.filter.show)))
    state.filter.show = static_cast<Show>(*picked);
  ui::Row row;
  row.toggle("Paths", state.paths);
  row.toggle("Varied", state.filter.varied);
  row.toggle("Filter and sort", app.visit.filtering);
  if (state.inLesson() || ui::squat()) otherViews(app, screen, row);
  if (app.visit.filtering) filterControls(app, screen);
  if (!screen.cache || screen.cache->rates().usable.count == 0) return;
  showRates(screen);
  exportControls(app, *screen.cache);
}

void showNarrowing(App& app, const GalleryScreen& screen) {
  ui::Row row;
  if (row.button("Clear", ui::Look::kPlain, "Clear the filters")) showEverything(app, *screen.entry);
  row.place(120);
  ImGui::AlignTextToFramePadding();
  ui::say(screen.narrowing, ui::Font::kBody, ui::kAccent);
}

void show(App& app, const GalleryScreen& screen) {
  const AppState& state = app.state;
  announce(text("Gallery of ", screen.entry->game->title, " levels"));
  heading(app, screen);
  if (!screen.cache) return showWait(screen.wait);
  Selection& selection = app.gallery;
  const auto gridOf = [&] {
    return CardGrid({*screen.entry, *screen.cache, selection.numbers(), true, state.source == kEdited,
                     screen.entry->game->findMeasure(state.filter.sort.empty() ? state.filter.measure
                                                                               : state.filter.sort)});
  };
  const Range visible = gridOf().visible();
  const int screenful = visible.last - visible.first + 1;
  selection.extend(std::max(state.top, visible.first) + 3 * screenful);
  const auto known = std::ssize(selection.numbers());
  // From the top of the list, or from a place that the levels so far do not lead on from.
  const bool jumping = visible.first == 0 || known <= state.top;
  if (state.top > 0 && known < state.top + screenful && !selection.ended() && jumping) {
    ui::changedInRegion("top", -1);
    const Wait wait = screen.cache->wait();
    return showWait({text("Sampling up to level ", grouped(state.top)),
                     1.0 * static_cast<double>(known) / state.top, wait.error, wait.retry});
  }
  const CardGrid grid = gridOf();
  followScroll(app, grid);
  grid.draw(app);
  footer(app, screen);
}

}  // namespace tw
