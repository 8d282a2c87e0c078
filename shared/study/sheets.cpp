#include "shared/study/sheets.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>

namespace tw {
namespace {

Sheet::Row plainRow(const Arm& arm, int number) {
  std::vector<std::string> bySeed;
  for (const Run& run : arm.runs) bySeed.push_back(percent(run.scores.rates.usable.share()));
  const auto mean = [&](const auto& value) {
    return describe(arm.mean([&](const Run& run) { return run.scores.*value; }));
  };
  return {
      arm.label,
      {rateCell(arm.pooled([](const Scores& scores) { return scores.rates.usable; }), number),
       {.detail = join(bySeed, ", ")},
       {mean(&Scores::spread),
        text("pattern KL ", mean(&Scores::patternKl), ", path ratio ", mean(&Scores::pathRatio))},
       {grouped(arm.card.steps),
        fixed(arm.mean([](const Run& run) { return run.coreSeconds; }).value_or(0), 0) + " core-seconds"}}};
}

}  // namespace

std::string titleOf(std::string name) {
  std::ranges::replace(name, '-', ' ');
  if (!name.empty()) name.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(name.front())));
  return name;
}

Cell rateCell(const Rate& rate, std::optional<int> arm) {
  return {.value = percent(rate.share()),
          .detail = text(grouped(rate.hits), " of ", grouped(rate.count), "; ", describe(rate.interval())),
          .rate = rate,
          .arm = arm};
}

std::vector<Sheet> sheetsOf(const Results& results) {
  std::vector<int> arms(results.arms.size());
  std::iota(arms.begin(), arms.end(), 0);
  std::vector<Sheet> sheets = ganSheets(results, arms);
  std::ranges::move(agentSheets(results, arms), std::back_inserter(sheets));
  const std::size_t special = sheets.size();
  for (const int number : arms) {
    const Arm& arm = results.arms[number];
    if (sheets.size() == special || sheets.back().title != titleOf(arm.game)) {
      sheets.push_back({"Usable levels",
                        titleOf(arm.game),
                        "Raw samples, with the seeds pooled and 95% intervals.",
                        {"usable", "by seed", "spread", "steps"}});
    }
    sheets.back().rows.push_back(plainRow(arm, number));
  }
  return sheets;
}

Table toTable(const Sheet& sheet) {
  Table table{{""}};
  table.front().insert(table.front().end(), sheet.headings.begin(), sheet.headings.end());
  for (const auto& [label, cells] : sheet.rows) {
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
        const auto [finished, meanSeconds, deviation] = showingOf(run.ticks[test]);
        auto& row = table.emplace_back(common);
        row.insert(row.end(), {results.testsOf(arm.game)[test]->label, text(finished.hits),
                               text(finished.count), fixed(meanSeconds, 3), fixed(deviation, 3)});
      }
    }
  }
  return table;
}

}  // namespace tw
