#include "web/app/experiments.hpp"

#include <algorithm>

#include "shared/base/bytes.hpp"
#include "web/app/navigation.hpp"

namespace tw {
namespace {

/// Returns the levels of the state's stage of training. Past the last come those that were scored.
const std::string& describeGenerator(AppState& state, ArmScreen& screen) {
  const Run& run = *screen.run;
  const Scores& scores = run.scores;
  screen.summary =
      text("Usable ", describe(scores.rates.usable), " · playable ", describe(scores.rates.playable),
           scores.spreadOfAll && !scores.spread ? " · spread of all samples " + describe(scores.spreadOfAll)
                                                : " · spread " + describeSpread(scores));
  screen.canSample = screen.entry != nullptr && screen.entry->findModel(run.model) != nullptr;
  if (state.stage && *state.stage >= std::ssize(run.stages)) state.stage.reset();
  screen.caption = "The levels that were scored";
  if (!state.stage) return run.levels;
  const Stage& stage = run.stages[*state.stage];
  screen.caption = text("After ", counted(stage.step, "step"), ": playable ", describe(stage.playable));
  return stage.levels;
}

const std::string& describeAgent(AppState& state, const Results& results, ArmScreen& screen) {
  screen.tests = results.testsOf(screen.arm->game);
  state.test = std::min(state.test, static_cast<int>(screen.tests.size()) - 1);
  const EvalStats stats = evalStatsOf(screen.run->ticks[state.test]);
  screen.summary = text("Finished ", describe(stats.finished), " · mean ", fixed(stats.meanSeconds, 2), " s");
  screen.caption = "Each button is one level, with its time. Click it to watch that episode.";
  return screen.tests[state.test]->levels;
}

ArmScreen armScreen(App& app, const Listed<Results>& listed, const Results& results, const Arm& arm) {
  AppState& state = app.state;
  state.run = std::min(state.run, static_cast<int>(arm.runs.size()) - 1);
  ArmScreen screen{&arm, &arm.runs[state.run]};
  screen.entry = app.game(arm.game, screen.wait);
  const GameEntry* entry = screen.entry;
  screen.title = entry == nullptr
                     ? text(arm.game, ": ", arm.label)
                     : text(entry->game->title, ": ",
                            arm.label == arm.card.id() ? arm.card.label(*entry->game) : arm.label);
  const std::string& packed = arm.card.family == Family::kAgent ? describeAgent(state, results, screen)
                                                                : describeGenerator(state, screen);
  app.uses([&] {
    if (packed.empty() && screen.run->stages.empty()) return Ingredient{};
    return Ingredient{"the levels behind this figure", text(contentHash(packed), screen.run->stages.size()),
                      listed.file.document()};
  });
  if (packed.empty()) {
    screen.wait = {
        .error =
            "These results come without those levels. A link leaves them out, and its file may have them."};
  } else if (entry != nullptr) {
    screen.levels = samplesOfPacked(app, *entry, packed, screen.wait);
  }
  if (screen.levels && !state.stage && screen.tests.empty()) {
    const auto kept = std::ssize(screen.levels->list());
    if (kept < screen.run->scores.rates.usable.count)
      screen.caption +=
          text(": the first ", grouped(kept), " of ", grouped(screen.run->scores.rates.usable.count));
  }
  return screen;
}

void tabulate(App& app, ResultsScreen& screen) {
  auto& known = app.tables[screen.results];
  if (!known) known = std::make_shared<std::vector<ResultTable>>(tablesOf(*screen.results));
  screen.tables = known;
  for (const ResultTable& table : *screen.tables) {
    if (std::ranges::count(screen.groups, table.group) == 0) screen.groups.push_back(table.group);
  }
  app.state.group = std::min(app.state.group, static_cast<int>(screen.groups.size()) - 1);
  screen.group = screen.groups[app.state.group];
}

}  // namespace

ResultsScreen resultsScreen(App& app) {
  AppState& state = app.state;
  const auto& all = app.library.results;
  if (state.results.empty() && !all.empty()) state.results = all.front().name;
  const Listed<Results>* listed = findListed(all, state.results);
  if (listed == nullptr) {
    return {
        .wait = {.error = text("This site has no results called '", state.results, "'.",
                               state.results.starts_with("file.") ? " Open that file to see them." : "")}};
  }
  ResultsScreen screen;
  screen.results = listed->file.get(screen.wait);
  if (!screen.results) return screen;
  if (!app.listingIngredients() && !state.arm) tabulate(app, screen);
  app.uses([&] {
    if (!listed->file.document()) return Ingredient{};
    std::string shown = screen.results->title + screen.results->method;
    for (const ResultTable& table : tablesOf(*screen.results)) shown += toCsv(toTable(table));
    return Ingredient{text("the results “", screen.results->title, "”"), contentHash(shown),
                      listed->file.document()};
  });
  if (!state.arm) return screen;
  if (*state.arm >= std::ssize(screen.results->arms))
    return {.wait = {.error = "These results have no such arm."}};
  screen.arm = armScreen(app, *listed, *screen.results, screen.results->arms[*state.arm]);
  return screen;
}

void showResults(App& app, const std::string& name) {
  AppState next = app.state;
  next.page = Page::kResults;
  next.results = name;
  next.arm.reset();
  next.group = 0;
  next.controls = false;
  app.go(std::move(next));
}

void showCell(App& app, const Cell& cell) {
  AppState next = app.state;
  std::tie(next.arm, next.test, next.run) = std::tuple(cell.arm, cell.test, 0);
  next.stage.reset();
  app.go(std::move(next));
}

void watchEpisode(App& app, const ArmScreen& screen, int episode) {
  openLevel(app, *screen.entry, screen.levels->list()[episode]);
  const std::string& model = screen.run->model;
  const std::string& racer = model.empty() ? screen.arm->card.recipe : model;
  startMatch(app, {.racers = {isName(racer) && !racer.empty() ? racer : "unknown"}, .episode = episode});
}

}  // namespace tw
