// An experiment's results, from the site or from a file or link.
#include <algorithm>

#include "web/views/arm.hpp"
#include "web/views/parts.hpp"
#include "web/views/sheet.hpp"
#include "web/views/view.hpp"

namespace tw {
namespace {

class ResultsView : public View {
 public:
  explicit ResultsView(App& shared) : View(shared), armPanel_(shared) {}

  void controls() override {
    ui::section("Experiments");
    for (const auto& listed : app.library.results) {
      const bool current = state.ownResults.empty() && state.results == listed.name;
      if (ui::Row().button(listed.title, ui::chosenIf(current))) {
        state.results = listed.name;
        state.ownResults.clear();
        state.arm.reset();
        state.group = 0;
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
    if (state.arm && *state.arm >= std::ssize(results->arms))
      return showWait({.error = "These results have no such arm."});
    if (state.arm) return armPanel_.draw(*results, results->arms[*state.arm]);
    if (std::exchange(tabulated_, results) != results) sheets_ = sheetsOf(*results);
    app.announcement = "Results: " + results->title;
    ui::say(results->title, ui::Font::kTitle);
    ui::say(results->method);
    ui::hint("Click a yellow figure for what is behind it.");
    const std::string group = chooseGroup(*results);
    for (const Sheet& sheet : sheets_) {
      const Cell* clicked = sheet.group == group ? showSheet(sheet, *results) : nullptr;
      if (clicked == nullptr) continue;
      std::tie(state.arm, state.test, state.run) = std::tuple(clicked->arm, clicked->test, 0);
      state.stage.reset();
    }
  }

 private:
  const Results* find() {
    if (!state.ownResults.empty()) {
      try {
        if (ownText_ == state.ownResults) return &own_;
        own_ = parseResults(state.ownResults, "These results");
        ownText_ = state.ownResults;
        tabulated_ = nullptr;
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
    app.wait = {.error = text("This site has no results called '", state.results, "'.",
                              state.results.starts_with("file.") ? " Open that file to see them." : "")};
    return nullptr;
  }

  std::string chooseGroup(const Results& results) {
    std::vector<std::string> groups;
    for (const Sheet& sheet : sheets_) {
      if (std::ranges::count(groups, sheet.group) == 0) groups.push_back(sheet.group);
    }
    state.group = std::min(state.group, static_cast<int>(groups.size()) - 1);
    ui::Row row;
    for (int i = 0; groups.size() > 1 && i < std::ssize(groups); ++i) {
      if (row.button(groups[i], ui::chosenIf(i == state.group))) state.group = i;
    }
    if (row.button("Export CSV")) host::save("results.csv", toCsv(runsTable(results)));
    return groups[state.group];
  }

  ArmPanel armPanel_;
  const Results* tabulated_ = nullptr;
  std::vector<Sheet> sheets_;
  std::string ownText_;
  Results own_;
};

}  // namespace

std::unique_ptr<View> makeResultsView(App& app) { return std::make_unique<ResultsView>(app); }

}  // namespace tw
