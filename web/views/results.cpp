// An experiment's results, from the site or from a file or link.
#include <algorithm>
#include <numeric>

#include "web/views/card_grid.hpp"
#include "web/views/parts.hpp"
#include "web/views/view.hpp"
#include "web/widgets/marks.hpp"

namespace tw {
namespace {

class ResultsView : public View {
 public:
  using View::View;

  void controls() override {
    ui::section("Experiments");
    for (const auto& listed : app.library.results) {
      const bool current = state.ownResults.empty() && state.results == listed.name;
      if (ui::Row().button(listed.title, ui::chosenIf(current))) {
        state.results = listed.name;
        state.ownResults.clear();
        state.arm.reset();
      }
    }
    ui::hint("To see your own, run “tilewright experiment” and drop its results file on this page.");
  }

  void content() override {
    const Results* results = find();
    if (results == nullptr) {
      showWait(app.wait);
      return;
    }
    app.announcement = "Results: " + results->title;
    ui::say(results->title, ui::Font::kTitle);
    ui::say(results->method);
    ui::hint(
        "Bars are the usable share of raw samples, with the seeds pooled. Whiskers are 95% intervals, and "
        "dots single seeds.");
    if (ui::Row().button("Export CSV")) host::save("results.csv", toCsv(runsTable(*results)));
    const Table summary = summaryTable(*results);
    for (int i = 0; i < std::ssize(results->arms); ++i) {
      const Arm& arm = results->arms[i];
      GameEntry* entry = app.library.findGame(arm.game);
      if (i == 0 || arm.game != results->arms[i - 1].game) {
        ImGui::Dummy({});
        ui::say(entry == nullptr ? arm.game : entry->game.title, ui::Font::kTitle);
      }
      row(arm, summary.front(), summary[i + 1]);
      if (entry == nullptr || arm.levels.empty()) continue;
      if (ui::Row().button(state.arm == i ? "Hide levels" : "Show levels", ui::Look::kPlain,
                           text("Levels of arm ", i))) {
        state.arm = state.arm == i ? std::nullopt : std::optional(i);
      }
      if (state.arm == i) levels(*entry, arm);
    }
  }

 private:
  const Results* find() {
    if (!state.ownResults.empty()) {
      try {
        if (ownText_ != state.ownResults) own_ = parseResults(state.ownResults, "These results");
        ownText_ = state.ownResults;
        return &own_;
      } catch (const InputError& error) {
        app.wait = {.error = error.what()};
        return nullptr;
      }
    }
    auto& all = app.library.results;
    if (state.results.empty() && !all.empty()) state.results = all.front().name;
    const auto found = std::ranges::find(all, state.results, &Listed<Results>::name);
    if (found != all.end()) return found->file.get(app.wait);
    app.wait = {.error = text("This site has no results called '", state.results, "'.")};
    return nullptr;
  }

  static void row(const Arm& arm, std::span<const std::string> headings, std::span<const std::string> cells) {
    constexpr std::size_t kUsable = 2;
    ui::say(text(arm.label, ": ", cells[kUsable]), ui::Font::kStrong);
    std::vector<double> bySeed;
    for (const Run& run : arm.runs) bySeed.push_back(run.scores.rates.usable.share());
    ui::rateBar(arm.pooledUsable(), bySeed);
    std::vector<std::string> others;
    for (std::size_t i = kUsable + 1; i < cells.size(); ++i)
      others.push_back(text(headings[i], ' ', cells[i]));
    ui::hint(join(others, " · "));
  }

  void levels(GameEntry& entry, const Arm& arm) {
    const auto draws = app.draws(entry, arm.levels);
    if (!draws) return showWait(app.wait);
    std::vector<int> numbers(draws->atMost(INT32_MAX));
    std::iota(numbers.begin(), numbers.end(), 0);
    if (jumped()) ImGui::SetScrollHereY(0.3F);
    CardGrid(entry.game.rows, entry.game.columns).draw(app, entry, *draws, numbers, false);
  }

  std::string ownText_;
  Results own_;
};

}  // namespace

std::unique_ptr<View> makeResultsView(App& app) { return std::make_unique<ResultsView>(app); }

}  // namespace tw
