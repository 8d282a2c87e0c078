// Tables 2 and 3 of Dash & Hahn, the completion rate that they leave out, and which differences are clear.
#include <algorithm>
#include <cmath>

#include "shared/study/baselines.hpp"
#include "shared/study/cells.hpp"

namespace tw {
namespace {

constexpr Unit kSeconds{1, 2, " s", "clearly slower", "clearly quicker"};

enum Figure : std::uint8_t { kFinished, kMeanTime, kDeviation, kFigures };

double figureOf(const EvalStats& stats, int figure) {
  return std::array{stats.finished.share(), stats.meanSeconds, stats.deviation}[figure];
}

/// An arm on one test.
struct Standing {
  int arm;
  int test;
  bool trained;
  Rate finished;  // of all its episodes
  std::int64_t runs;
  std::array<Estimate, kFigures> figures;

  Cell cell(Figure figure) const {
    const Estimate& estimate = figures[figure];
    const std::string seeds = trained ? "; " + counted(runs, "seed") : "";
    Cell made{.arm = arm, .test = test};
    if (figure == kFinished) {
      // Every seed plays the same levels, so more seeds are not more levels.
      const Rate levels{(finished.hits + runs / 2) / runs, finished.count / runs};
      made.value = percent(estimate.value);
      made.detail = text(grouped(finished.hits), " of ", grouped(finished.count), "; ",
                         describe(shareInterval(estimate, levels)), seeds);
    } else {
      const auto [low, high] = estimate.interval();
      made.value = text(fixed(estimate.value, kSeconds.decimals), kSeconds.name);
      made.detail =
          text(fixed(std::max(0.0, low), kSeconds.decimals), "–", fixed(high, kSeconds.decimals), seeds);
    }
    return made;
  }
};

std::vector<Standing> standingsOn(const Results& results, std::span<const int> arms, int test) {
  std::vector<Standing> standings;
  for (const int number : arms) {
    const Arm& arm = results.arms[number];
    standings.push_back({number, test, findBaseline(arm.card.recipe) == nullptr, {}, std::ssize(arm.runs)});
    for (Estimate& estimate : standings.back().figures) estimate.resampled.resize(kResamples);
  }
  const std::size_t levels = results.arms[arms.front()].runs.front().ticks[test].size();
  for (int resample = 0; resample < kResamples; ++resample) {
    const std::vector<int> draws = resampleLevels(levels, resample);
    for (Standing& standing : standings) {
      for (const Run& run : results.arms[standing.arm].runs) {
        const EvalStats stats = evalStatsOf(run.ticks[test], draws);
        for (int figure = 0; figure < kFigures; ++figure)
          standing.figures[figure].resampled[resample] +=
              figureOf(stats, figure) / static_cast<double>(standing.runs);
      }
    }
  }
  for (Standing& standing : standings) {
    const Arm& arm = results.arms[standing.arm];
    std::array<std::vector<double>, kFigures> bySeed;
    for (const Run& run : arm.runs) {
      const EvalStats stats = evalStatsOf(run.ticks[test]);
      standing.finished += stats.finished;
      for (int figure = 0; figure < kFigures; ++figure)
        standing.figures[figure].value +=
            bySeed[figure].emplace_back(figureOf(stats, figure)) / static_cast<double>(standing.runs);
    }
    // A baseline has no seed to vary.
    for (int figure = 0; standing.trained && figure < kFigures; ++figure)
      standing.figures[figure] = withSeeds(standing.figures[figure], arm.seeds(), bySeed[figure]);
  }
  return standings;
}

/// Each arm against the trained one that did best, which is called best only if it clearly beat all those.
std::vector<Cell> againstLeader(std::span<const Standing> standings, Figure figure) {
  const Standing& leader = *std::ranges::min_element(standings, {}, [&](const Standing& standing) {
    return std::pair(!standing.trained, standing.figures[figure].value * (figure == kFinished ? -1 : 1));
  });
  std::vector<Cell> cells;
  Rate beaten;
  for (const Standing& standing : standings) {
    const Estimate difference = standing.figures[figure] - leader.figures[figure];
    cells.push_back(differenceCell(difference, figure == kFinished ? kPoints : kSeconds));
    if (standing.trained && &standing != &leader) beaten.add(difference.clearOfZero());
  }
  cells[&leader - standings.data()] = {beaten.count > 0 && beaten.hits == beaten.count ? "best" : "leader",
                                       beaten.count == 0 ? ""
                                                         : text("clearly ahead of ", beaten.hits, " of ",
                                                                counted(beaten.count, "other agent"))};
  return cells;
}

std::vector<ResultTable> tablesOfGame(const Results& results, std::span<const int> arms) {
  const std::string& game = results.arms[arms.front()].game;
  ResultTable blank{.group = titleOf(game)};
  for (const int arm : arms) blank.rows.push_back({results.arms[arm].label});
  std::vector<std::vector<Standing>> byTest;
  for (const Test* test : results.testsOf(game)) {
    blank.headings.push_back(test->label);
    byTest.push_back(standingsOn(results, arms, static_cast<int>(byTest.size())));
  }

  std::vector<ResultTable> tables;
  const auto add = [&](std::string title, std::string_view note, Figure figure, bool differences) {
    ResultTable& table = tables.emplace_back(blank);
    table.title = std::move(title);
    table.note = text(note, ' ', differences ? kDifferencesNote : kIntervalsNote);
    for (const std::vector<Standing>& standings : byTest) {
      const std::vector<Cell> cells = differences ? againstLeader(standings, figure) : std::vector<Cell>();
      for (std::size_t row = 0; row < standings.size(); ++row)
        table.rows[row].cells.push_back(differences ? cells[row] : standings[row].cell(figure));
    }
  };
  add("Levels finished",
      "A row is what the agents trained on, and a column what they were tested on. Some generated levels "
      "cannot be finished.",
      kFinished, false);
  add("Table 2. Mean time a level",
      "A fall or a time-out counts as the limit of 30 s. The search treats nearly equal states as one, so an "
      "agent can beat it.",
      kMeanTime, false);
  add("Table 3. Standard deviation of the time", "Over the levels of a test, counted as in Table 2.",
      kDeviation, false);
  add("Differences in levels finished", "Against the agent that finished most in each column.", kFinished,
      true);
  add("Differences in mean time", "Against the quickest agent in each column.", kMeanTime, true);
  return tables;
}

}  // namespace

EvalStats evalStatsOf(std::span<const int> ticks, std::span<const int> draws) {
  EvalStats stats;
  std::int64_t sum = 0;
  std::int64_t squares = 0;
  for (std::size_t i = 0; i < ticks.size(); ++i) {
    const std::int64_t times = draws.empty() ? 1 : draws[i];
    const std::int64_t time = ticks[i] > 0 ? ticks[i] : kTimeLimit;
    stats.finished += {ticks[i] > 0 ? times : 0, times};
    sum += times * time;
    squares += times * time * time;
  }
  const auto count = static_cast<double>(stats.finished.count);
  const double mean = static_cast<double>(sum) / count;
  const double scatter = static_cast<double>(squares) - mean * static_cast<double>(sum);
  stats.meanSeconds = mean / kTicksPerSecond;
  stats.deviation = std::sqrt(std::max(0.0, scatter) / std::max(1.0, count - 1)) / kTicksPerSecond;
  return stats;
}

std::vector<ResultTable> agentTables(const Results& results, std::vector<int>& arms) {
  const auto agents = std::ranges::stable_partition(
      arms, [&](int arm) { return results.arms[arm].card.family != Family::kAgent; });
  std::vector<ResultTable> tables;
  for (const std::vector<int>& ofGame : splitByGame(results, agents))
    std::ranges::move(tablesOfGame(results, ofGame), std::back_inserter(tables));
  arms.erase(agents.begin(), agents.end());
  return tables;
}

}  // namespace tw
