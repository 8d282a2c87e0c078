// Tables 2 and 3 of Dash & Hahn, and the completion rate that they leave out.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "shared/base/random.hpp"
#include "shared/sim/episode.hpp"
#include "shared/study/sheets.hpp"

namespace tw {
namespace {

double meanOf(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

struct Figure {
  std::string_view title;
  std::string_view note;
  double (*of)(const Showing&);
  int decimals;
  std::string_view unit;
};

constexpr std::array kFigures{
    Figure{"Levels finished",
           "A row is what the agents trained on, and a column what they were tested on. A level that the "
           "search does not finish is broken.",
           [](const Showing& s) { return 100 * s.finished.share(); }, 1, "%"},
    Figure{"Table 2. Mean time a level", "A fall or a time-out counts as the limit of 30 s.",
           [](const Showing& s) { return s.meanSeconds; }, 2, " s"},
    Figure{"Table 3. Standard deviation of the time", "Over the levels of a test, counted as in Table 2.",
           [](const Showing& s) { return s.deviation; }, 2, " s"}};

Cell cellOf(const Figure& figure, const Arm& arm, int number, int test) {
  std::vector<double> bySeed;
  Rate finished;
  for (const Run& run : arm.runs) {
    const Showing showing = showingOf(run.ticks[test]);
    bySeed.push_back(figure.of(showing));
    finished += showing.finished;
  }
  Cell cell{.value = text(fixed(meanOf(bySeed), figure.decimals), figure.unit), .arm = number, .test = test};
  if (bySeed.size() > 1) {
    const auto [low, high] = bootstrap(bySeed);
    cell.detail = text(fixed(low, figure.decimals), "–", fixed(high, figure.decimals));
  }
  if (figure.unit == "%") {
    cell.detail = text(grouped(finished.hits), " of ", grouped(finished.count), "; ",
                       bySeed.size() > 1 ? cell.detail + "%" : describe(finished.interval()));
  }
  return cell;
}

}  // namespace

Showing showingOf(std::span<const int> ticks) {
  Showing showing;
  std::vector<double> seconds;
  for (const int time : ticks) {
    showing.finished.add(time > 0);
    seconds.push_back(static_cast<double>(time > 0 ? time : kTimeLimit) / kTicksPerSecond);
  }
  showing.meanSeconds = meanOf(seconds);
  double squares = 0;
  for (const double time : seconds) squares += std::pow(time - showing.meanSeconds, 2);
  showing.deviation = std::sqrt(squares / std::max(1.0, static_cast<double>(seconds.size()) - 1));
  return showing;
}

Interval bootstrap(std::span<const double> values) {
  constexpr int kResamples = 2000;
  Random random(0);
  std::vector<double> means(kResamples);
  std::vector<double> resample(values.size());
  for (double& mean : means) {
    for (double& value : resample) value = values[random.below(std::ssize(values))];
    mean = meanOf(resample);
  }
  std::ranges::sort(means);
  return {means[kResamples / 40], means[kResamples - 1 - kResamples / 40]};
}

std::vector<Sheet> agentSheets(const Results& results, std::vector<int>& arms) {
  std::vector<Sheet> sheets;
  std::map<std::string, std::size_t> firstSheetOf;
  for (const int number : arms) {
    const Arm& arm = results.arms[number];
    if (arm.card.family != Family::kAgent) continue;
    const auto tests = results.testsOf(arm.game);
    const auto [first, added] = firstSheetOf.try_emplace(arm.game, sheets.size());
    for (std::size_t i = 0; i < kFigures.size(); ++i) {
      if (added) {
        sheets.push_back({titleOf(arm.game), text(kFigures[i].title),
                          text(kFigures[i].note, " Ranges are 95% bootstrap intervals over seeds.")});
        for (const Test* test : tests) sheets.back().headings.push_back(test->label);
      }
      Sheet::Row& row = sheets[first->second + i].rows.emplace_back(Sheet::Row{arm.label});
      for (int test = 0; test < std::ssize(tests); ++test)
        row.cells.push_back(cellOf(kFigures[i], arm, number, test));
    }
  }
  std::erase_if(arms, [&](int arm) { return results.arms[arm].card.family == Family::kAgent; });
  return sheets;
}

}  // namespace tw
