#include <algorithm>

#include "web/views/asking.hpp"
#include "web/views/card_grid.hpp"
#include "web/views/parts.hpp"
#include "web/views/screens.hpp"
#include "web/widgets/range_plot.hpp"

namespace tw {
namespace {

using Column = CompareScreen::Column;

constexpr std::size_t kReasonsShown = 4;

void sourceControls(App& app, const CompareScreen& screen) {
  ui::section("Compare");
  ui::Row row;
  for (std::size_t i = 0; i < screen.columns.size(); ++i) {
    const std::string& label = screen.columns[i].label;
    ImGui::PushID(static_cast<int>(i));
    if (row.button(label + "  ×", ui::Look::kChosen, label)) removeCompared(app, i);
    ImGui::PopID();
  }
  std::vector<std::string> labels;
  for (const SourceChoice& source : screen.others) labels.push_back(source.label);
  if (labels.empty()) return;
  if (const auto picked = row.menu("Add", "Add", labels)) addCompared(app, screen.others[*picked].name);
}

void showScores(const Scores& scores) {
  showRate("Playable", scores.rates.playable);
  std::string others;
  for (const auto& line : describe(scores)) {
    if (line[0] != "usable" && line[0] != "playable" && line[0] != "spread" && line[0] != "solution spread")
      others += text(line[0], ": ", line[1], '\n');
  }
  ui::hint(trimmed(others));
  const Table reasons = describeReasons(scores);
  if (!reasons.empty()) ui::say("Why levels fail", ui::Font::kStrong);
  for (std::size_t i = 0; i < std::min(reasons.size(), kReasonsShown); ++i)
    ui::hint(text(reasons[i][0], ": ", reasons[i][1]));
  if (reasons.size() > kReasonsShown) ui::hint(text("and ", reasons.size() - kReasonsShown, " more"));
}

void showColumn(App& app, const CompareScreen& screen, const ExpressiveRange& range, int index) {
  const Column& column = screen.columns[index];
  ui::part(text("plot ", index + 1), [&] {
    ui::say(column.label, ui::Font::kStrong);
    if (const auto bin =
            ui::rangePlot(text("Plot ", index), range, screen.ofCorpus, column.counts, column.chosenBin))
      chooseSquare(app, screen, index, *bin);
    if (!column.leftOut.empty()) ui::hint(column.leftOut);
  });
  if (column.scores == nullptr) return showWait(column.wait);
  const Scores& scores = *column.scores;
  ui::part(text("rates ", index + 1), [&] {
    showRate("Usable", scores.rates.usable);
    ui::say("Spread " + describeSpread(scores));
  });
  if (scores.copies.count == 0)
    ui::hint("What needs the corpus that these learned from is not measured, since it is not here.");
  showScores(scores);
}

void showChosen(App& app, const CompareScreen& screen) {
  const Column* column = screen.chosen();
  if (column == nullptr) return;
  ui::say(
      text(column->label, ": ", counted(std::ssize(screen.chosenLevels), "level"), " in the chosen square"),
      ui::Font::kStrong);
  if (std::exchange(app.visit.justPicked, false)) ImGui::SetScrollHereY(0.55F);
  CardGrid({*screen.entry, *column->cache, screen.chosenLevels}).draw(app);
}

}  // namespace

void showControls(App& app, const CompareScreen& screen) {
  AppState& state = app.state;
  gameControl(app, *screen.entry);
  sourceControls(app, screen);
  ui::section("Levels of each");
  ui::Row row;
  row.place(0);
  if (const auto typed = numberControl(app, "Levels of each", state.samples, 1, kMostEvaluated, 70))
    evaluate(app, static_cast<int>(*typed));
  for (const int count : {100, 500, kMostEvaluated}) {
    if (row.button(grouped(count), ui::chosenIf(state.samples == count && state.counts.empty()),
                   text("Evaluate ", count)))
      evaluate(app, count);
  }
  seedControl(app);
  featuresControl(*screen.entry->game, state.request.features,
                  countsOnOffer(*screen.entry->definition, {.features = state.request.features}));
  if (const ModelEntry* model = screen.entry->findModel("lstm"))
    targetControls(*screen.entry, *model, state.request);
  temperatureControl(state.request);
  ui::section("Plot across and up");
  measureControl(*screen.entry->game, "Across", state.x);
  measureControl(*screen.entry->game, "Up", state.y);
}

void show(App& app, const CompareScreen& screen) {
  const bool underWay = std::ranges::any_of(screen.columns, &Column::underWay);
  announce(underWay ? "Comparing" : "Comparison complete");
  ui::hint(
      "Raw samples, with 95% intervals. In the plots, dots are these levels and blue squares the training "
      "corpus; click a dot to see its levels.");
  ui::Row row;
  if (row.button("Export CSV")) app.host.save("comparison.csv", toCsv(comparisonTable(screen)));
  if (underWay && row.button("Cancel")) cancelComparison(app, screen);
  const int count = static_cast<int>(screen.columns.size());
  const int across =
      ImGui::GetContentRegionAvail().x >= 185.F * static_cast<float>(count) ? count : std::min(count, 2);
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {7, 6});
  if (screen.range && ImGui::BeginTable("columns", across, ImGuiTableFlags_SizingStretchSame)) {
    for (int i = 0; i < count; ++i) {
      ImGui::TableNextColumn();
      showColumn(app, screen, *screen.range, i);
    }
    ImGui::EndTable();
  }
  ImGui::PopStyleVar();
  showChosen(app, screen);
}

}  // namespace tw
