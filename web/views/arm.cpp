// What is behind a cell of a table: a generator's training and levels, or an agent's episodes.
#include <algorithm>
#include <cmath>

#include "web/app/navigation.hpp"
#include "web/views/card_grid.hpp"
#include "web/views/parts.hpp"
#include "web/views/screens.hpp"
#include "web/widgets/diagrams.hpp"

namespace tw {
namespace {

void replayTraining(AppState& state, std::span<const Stage> stages) {
  const int count = static_cast<int>(stages.size());
  const int stage = state.stage.value_or(count);
  ui::part("curve", [&] { ui::learningCurve(stages, std::min(stage, count - 1)); });
  auto chosen = static_cast<float>(stage);
  if (ui::slider("Replay its training", chosen, 0, static_cast<float>(count), 0))
    state.stage = static_cast<int>(std::lround(chosen));
}

void generator(App& app, const ArmScreen& screen) {
  if (screen.canSample && ui::Row().button("Sample from it"))
    showSource(app, *screen.entry, screen.run->model);
  if (!screen.run->stages.empty()) replayTraining(app.state, screen.run->stages);
  ui::part("stage", [&] { ui::say(screen.caption, ui::Font::kStrong); });
  if (!screen.levels) return showWait(screen.wait);
  CardGrid({*screen.entry, *screen.levels, allOf(*screen.levels)}).draw(app);
}

void episodes(App& app, const ArmScreen& screen) {
  if (!screen.levels) return showWait(screen.wait);
  ui::hint(screen.caption);
  const std::vector<int>& ticks =
      screen.run->ticks[std::min<std::size_t>(app.state.test, screen.tests.size() - 1)];
  ui::Row row;
  for (int i = 0; i < screen.levels->atMost(static_cast<int>(ticks.size())); ++i) {
    const std::string time =
        ticks[i] == 0 ? "not finished" : fixed(1.0 * ticks[i] / kTicksPerSecond, 2) + " s";
    if (row.button(time, ticks[i] == 0 ? ui::Look::kQuiet : ui::Look::kPlain, text("Episode ", i)))
      watchEpisode(app, screen, i);
  }
}

}  // namespace

void show(App& app, const ArmScreen& screen) {
  AppState& state = app.state;
  const std::vector<Run>& runs = screen.arm->runs;
  ui::Row row;
  if (row.button("Back to the tables")) state.arm.reset();
  for (int i = 0; runs.size() > 1 && i < std::ssize(runs); ++i) {
    if (row.button(text("Seed ", runs[i].seed), ui::chosenIf(i == state.run), text("Run ", i))) state.run = i;
  }
  announce(screen.title);
  ui::say(screen.title, ui::Font::kTitle);
  ui::Row tests;
  for (int i = 0; i < std::ssize(screen.tests); ++i) {
    if (tests.button(screen.tests[i]->label, ui::chosenIf(i == state.test), text("Test ", i))) state.test = i;
  }
  ui::say(screen.summary);
  (screen.tests.empty() ? generator : episodes)(app, screen);
}

}  // namespace tw
