#include "shared/study/result_tables.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>

#include "shared/study/cells.hpp"

namespace tw {
namespace {

constexpr RateOf kUsable = [](const Scores& scores) { return scores.rates.usable; };
constexpr RateOf kKnownWindows = [](const Scores& scores) { return scores.knownWindows; };

Cell varietyCell(const Results& results, std::span<const int> arm) {
  Cell cell{meanCell(results, arm, &Scores::spread).value};
  std::vector<std::string> others;
  for (const auto& [name, score] : {std::pair{"solution spread ", &Scores::solutionSpread},
                                    {"spread of all samples, an older measure, ", &Scores::spreadOfAll},
                                    {"pattern KL ", &Scores::patternKl},
                                    {"path ratio ", &Scores::pathRatio}}) {
    if (const Cell mean = meanCell(results, arm, score); !mean.value.empty())
      others.push_back(name + mean.value);
  }
  if (cell.value.empty()) cell.value = "not measured";
  cell.detail = join(others, ", ");
  return cell;
}

Cell costCell(const Arm& arm) {
  double seconds = 0;
  for (const Run& run : arm.runs) seconds += run.coreSeconds;
  return {grouped(arm.card.steps),
          fixed(seconds / static_cast<double>(arm.runs.size()), 0) + " core-seconds"};
}

/// For generators of one game: their figures, then each against the first.
std::vector<ResultTable> plainTables(const Results& results, std::span<const int> arms) {
  const Arm& first = results.arms[arms.front()];
  const PooledRate firstUsable(results, arms.first(1), kUsable);
  const PooledRate firstWindows(results, arms.first(1), kKnownWindows);
  ResultTable figures{"Usable levels",
                      titleOf(first.game),
                      text("Raw samples. ", kIntervalsNote),
                      {"usable", "by seed", "spread", "steps"}};
  ResultTable differences{figures.group,
                          text("Differences in ", figures.title),
                          text("Against “", first.label, "”. ", kDifferencesNote),
                          {"usable"}};
  if (firstWindows.measured()) {
    figures.headings.insert(figures.headings.begin() + 2, text(kKnownWindowsLabel));
    differences.headings.emplace_back(kKnownWindowsLabel);
  }
  for (const int& number : arms) {
    const Arm& arm = results.arms[number];
    const std::span alone(&number, 1);
    const PooledRate usable(results, alone, kUsable);
    const PooledRate windows(results, alone, kKnownWindows);
    ResultTable::Row row{
        arm.label, {usable.cell(), {.detail = usable.bySeed()}, varietyCell(results, alone), costCell(arm)}};
    ResultTable::Row against{arm.label, {usable.against(firstUsable)}};
    if (firstWindows.measured()) {
      row.cells.insert(row.cells.begin() + 2, windows.cell());
      against.cells.push_back(windows.against(firstWindows));
    }
    figures.rows.push_back(std::move(row));
    if (&arm != &first) differences.rows.push_back(std::move(against));
  }
  return arms.size() == 1 ? std::vector{figures} : std::vector{figures, differences};
}

}  // namespace

std::string titleOf(std::string name) {
  std::ranges::replace(name, '-', ' ');
  if (!name.empty()) name.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(name.front())));
  return name;
}

std::vector<ResultTable> tablesOf(const Results& results) {
  std::vector<int> arms(results.arms.size());
  std::iota(arms.begin(), arms.end(), 0);
  std::vector<ResultTable> tables = ganTables(results, arms);
  std::ranges::move(agentTables(results, arms), std::back_inserter(tables));
  for (const std::vector<int>& ofGame : splitByGame(results, arms))
    std::ranges::move(plainTables(results, ofGame), std::back_inserter(tables));
  return tables;
}

Table toTable(const ResultTable& result) {
  Table table{{""}};
  table.front().insert(table.front().end(), result.headings.begin(), result.headings.end());
  for (const auto& [label, cells] : result.rows) {
    table.push_back({label});
    for (const Cell& cell : cells) {
      const bool both = !cell.value.empty() && !cell.detail.empty();
      table.back().push_back(text(cell.value, both ? " (" : "", cell.detail, both ? ")" : "",
                                  cell.published.empty() ? "" : ", ", cell.published));
    }
  }
  return table;
}

Table runsTable(const Results& results) {
  Table table{{"game", "arm", "steps", "seed", "coreSeconds"}};
  for (const Arm& arm : results.arms) {
    for (const Run& run : arm.runs) {
      const Table::value_type common{arm.game, arm.label, text(arm.card.steps), text(run.seed),
                                     fixed(run.coreSeconds, 0)};
      if (run.ticks.empty()) {
        table.push_back(common);
        appendScores(table, run.scores);
      }
      for (std::size_t test = 0; test < run.ticks.size(); ++test) {
        if (table.size() == 1)
          table[0].insert(table[0].end(), {"test", "finished", "count", "meanSeconds", "deviation"});
        const auto [finished, meanSeconds, deviation] = evalStatsOf(run.ticks[test]);
        auto& row = table.emplace_back(common);
        row.insert(row.end(), {results.testsOf(arm.game)[test]->label, text(finished.hits),
                               text(finished.count), fixed(meanSeconds, 3), fixed(deviation, 3)});
      }
    }
  }
  return table;
}

}  // namespace tw
