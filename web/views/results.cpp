#include "web/views/parts.hpp"
#include "web/views/result_table.hpp"
#include "web/views/screens.hpp"

namespace tw {

void showControls(App& app, const ResultsScreen& /*screen*/) {
  ui::section("Experiments");
  for (const auto& listed : app.library.results) {
    ImGui::PushID(listed.name.c_str());
    if (ui::Row().button(listed.title, ui::chosenIf(app.state.results == listed.name)))
      showResults(app, listed.name);
    ImGui::PopID();
  }
  ui::hint("To see your own, run “tilewright experiment” and drop its results file on this page.");
}

void show(App& app, const ResultsScreen& screen) {
  if (!screen.results) return showWait(screen.wait);
  if (screen.arm) return show(app, *screen.arm);
  const Results& results = *screen.results;
  announce("Results: " + results.title);
  ui::say(results.title, ui::Font::kTitle);
  ui::say(results.method);
  ui::hint("Click a yellow figure for what is behind it.");
  ui::Row row;
  for (int i = 0; screen.groups.size() > 1 && i < std::ssize(screen.groups); ++i) {
    if (row.button(screen.groups[i], ui::chosenIf(i == app.state.group))) app.state.group = i;
  }
  if (row.button("Export CSV")) app.host.save("results.csv", toCsv(runsTable(results)));
  for (const ResultTable& table : *screen.tables) {
    if (const Cell* clicked = table.group == screen.group ? showResultTable(table, results) : nullptr)
      showCell(app, *clicked);
  }
}

}  // namespace tw
