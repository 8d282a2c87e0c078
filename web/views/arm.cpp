#include "web/views/arm.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "shared/study/sheets.hpp"
#include "web/views/card_grid.hpp"
#include "web/views/parts.hpp"
#include "web/widgets/diagrams.hpp"

namespace tw {

void ArmPanel::draw(const Results& results, const Arm& arm) {
  GameEntry* entry = app_.library.findGame(arm.game);
  ui::Row row;
  if (row.button("Back to the tables")) state_.arm.reset();
  state_.run = std::min(state_.run, static_cast<int>(arm.runs.size()) - 1);
  for (int i = 0; arm.runs.size() > 1 && i < std::ssize(arm.runs); ++i) {
    if (row.button(text("Seed ", arm.runs[i].seed), ui::chosenIf(i == state_.run), text("Run ", i)))
      state_.run = i;
  }
  const bool known = entry != nullptr;
  app_.announcement = text(known ? entry->game.title : arm.game, ": ",
                           known ? modelLabel(entry->game, arm.label) : arm.label);
  ui::say(app_.announcement, ui::Font::kTitle);
  if (arm.card.family == Family::kAgent) {
    episodes(entry, results, arm, arm.runs[state_.run]);
  } else {
    generator(entry, arm.runs[state_.run]);
  }
}

std::shared_ptr<Draws> ArmPanel::levelsIn(GameEntry* entry, const std::string& packed) {
  std::shared_ptr<Draws> draws;
  try {
    if (entry == nullptr) refuse("this site does not have their game");
    if (packed.empty()) refuse("they are in the results file, and do not fit in a link");
    if (packed != packed_) unpacked_ = unpackLevels(packed);
    packed_ = packed;
    draws = app_.draws(*entry, unpacked_);
  } catch (const InputError& error) {
    app_.wait = {.error = text("Cannot show the levels: ", error.what(), '.')};
  }
  if (!draws) showWait(app_.wait);
  return draws;
}

/// Returns the levels of the stage that the slider is on. Past the last come those that were scored.
const std::string& ArmPanel::replayTraining(const Run& run) {
  const int stages = static_cast<int>(run.stages.size());
  if (stages == 0) return run.levels;
  auto chosen = static_cast<float>(std::min(state_.stage.value_or(stages), stages));
  ui::learningCurve(run.stages, std::min(static_cast<int>(chosen), stages - 1));
  ui::slider("Replay its training", chosen, 0, static_cast<float>(stages), 0);
  state_.stage = static_cast<int>(std::lround(chosen));
  if (state_.stage == stages) {
    state_.stage.reset();
    ui::say("The levels that were scored", ui::Font::kStrong);
    return run.levels;
  }
  const Stage& stage = run.stages[*state_.stage];
  ui::say(text("After ", counted(stage.step, "step"), ": playable ", describe(stage.playable)),
          ui::Font::kStrong);
  return stage.levels;
}

void ArmPanel::generator(GameEntry* entry, const Run& run) {
  const Scores& scores = run.scores;
  ui::say(text("Usable ", describe(scores.rates.usable), " · playable ", describe(scores.rates.playable),
               " · spread ", describe(scores.spread)));
  if (entry != nullptr && entry->findModel(run.model) != nullptr && ui::Row().button("Sample from it"))
    app_.jumpTo({.game = entry->game.name, .source = run.model, .filter = {.show = Show::kAll}});
  const std::string& packed = replayTraining(run);
  if (const auto draws = levelsIn(entry, packed)) {
    std::vector<int> numbers(draws->atMost(INT32_MAX));
    std::iota(numbers.begin(), numbers.end(), 0);
    CardGrid(entry->game).draw(app_, *entry, *draws, numbers, false);
  }
}

void ArmPanel::episodes(GameEntry* entry, const Results& results, const Arm& arm, const Run& run) {
  const auto tests = results.testsOf(arm.game);
  state_.test = std::min(state_.test, static_cast<int>(tests.size()) - 1);
  ui::Row choices;
  for (int i = 0; i < std::ssize(tests); ++i) {
    if (choices.button(tests[i]->label, ui::chosenIf(i == state_.test), text("Test ", i))) state_.test = i;
  }
  const std::vector<int>& ticks = run.ticks[state_.test];
  const Showing showing = showingOf(ticks);
  ui::say(text("Finished ", describe(showing.finished), " · mean ", fixed(showing.meanSeconds, 2), " s"));
  const auto draws = levelsIn(entry, tests[state_.test]->levels);
  if (!draws) return;
  ui::hint("Each button is one level, with its time. Click it to watch that episode.");
  ui::Row row;
  for (int i = 0; i < draws->atMost(static_cast<int>(ticks.size())); ++i) {
    const std::string time =
        ticks[i] == 0 ? "not finished" : fixed(1.0 * ticks[i] / kTicksPerSecond, 2) + " s";
    if (!row.button(time, ticks[i] == 0 ? ui::Look::kQuiet : ui::Look::kPlain, text("Episode ", i))) continue;
    app_.openLevel(entry->game, draws->at(i)->sample, {});
    state_.editing.racers = {run.model.empty() ? arm.card.recipe : run.model};
    state_.editing.episode = i;
  }
}

}  // namespace tw
