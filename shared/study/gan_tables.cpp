// Tables 3 to 5 of Bazzaz & Cooper, with a column for each kind of GAN.
#include <algorithm>
#include <set>

#include "shared/study/cells.hpp"

namespace tw {
namespace {

constexpr std::array kColumns{Family::kVanilla, Family::kRumi, Family::kCgan};

struct Score {
  std::string_view key;
  std::string_view label;
  RateOf of;
};
constexpr Score kCorrect{"correct", "correct", [](const Scores& s) { return s.rates.correct; }};
constexpr Score kPlayable{"playable", "playable", [](const Scores& s) { return s.rates.playable; }};
constexpr Score kBoth{"playableAndCorrect", "playable and correct",
                      [](const Scores& s) { return s.rates.playableAndCorrect; }};
constexpr Score kUsable{"", "usable", [](const Scores& s) { return s.rates.usable; }};
constexpr std::array kOurOwn{Score{"", "intact", [](const Scores& s) { return s.rates.intact; }},
                             Score{"", "well-formed", [](const Scores& s) { return s.rates.wellFormed; }},
                             Score{"", kKnownWindowsLabel, [](const Scores& s) { return s.knownWindows; }},
                             kUsable, Score{"", "distinct", [](const Scores& s) { return s.distinct; }}};

/// The arms of one recipe and game.
class Grid {
 public:
  using Counts = std::vector<std::optional<int>>;

  Grid(const Results& results, std::span<const int> arms)
      : results_(results), arms_(arms.begin(), arms.end()) {}

  /// Those of Experiment 2.
  Counts classes() const {
    std::set<std::optional<int>> found;
    for (const int arm : arms_) found.insert(results_.arms[arm].card.features);
    found.erase(std::nullopt);
    return {found.begin(), found.end()};
  }

  void addRate(ResultTable& table, std::string label, const Score& score, const Counts& counts) const {
    addRow(table, std::move(label), counts, [&](std::span<const int> arms) {
      double published = 0;
      std::size_t figures = 0;
      for (const int number : arms) {
        const Arm& arm = results_.arms[number];
        if (const auto figure = arm.published.find(score.key); figure != arm.published.end()) {
          published += figure->second / 100;
          ++figures;
        }
      }
      Cell cell = PooledRate(results_, arms, score.of).cell();
      if (figures == arms.size())
        cell.published = "paper " + percent(published / static_cast<double>(figures));
      return cell;
    });
  }

  /// What the paper leaves out, without which a rate can mislead.
  void addOurOwn(ResultTable& table, std::string_view prefix, const Counts& counts) const {
    for (const Score& score : kOurOwn) addRate(table, text(prefix, score.label), score, counts);
    for (const auto& [label, score] : {std::pair{"spread", &Scores::spread},
                                       {"solution spread", &Scores::solutionSpread},
                                       {"spread of all samples, an older measure", &Scores::spreadOfAll},
                                       {"path ratio", &Scores::pathRatio}}) {
      addRow(table, text(prefix, label), counts,
             [&](std::span<const int> arms) { return meanCell(results_, arms, score); });
    }
  }

  /// What negatives changed: each GAN against the vanilla one, which has none.
  void addDifferences(ResultTable& table, std::string_view prefix, const Score& score,
                      const Counts& counts) const {
    const std::vector<int> vanilla = armsOf(Family::kVanilla, counts);
    const auto features = [&](int arm) { return results_.arms[arm].card.features; };
    addRow(table, text(prefix, score.label, ", against vanilla"), counts, [&](std::span<const int> arms) {
      if (std::ranges::equal(arms, vanilla) ||
          !std::ranges::is_permutation(arms, vanilla, {}, features, features))
        return Cell{};
      return PooledRate(results_, arms, score.of).against(PooledRate(results_, vanilla, score.of));
    });
  }

  void addSeeds(ResultTable& table, std::string label) const {
    addRow(table, std::move(label), {std::nullopt}, [&](std::span<const int> arms) {
      if (results_.arms[arms.front()].runs.size() == 1) return Cell{};
      return Cell{.detail = PooledRate(results_, arms, kPlayable.of).bySeed()};
    });
  }

  std::string steps() const {
    std::set<std::string> all;
    for (const int arm : arms_) all.insert(grouped(results_.arms[arm].card.steps));
    return text(titleOf(results_.arms[arms_.front()].game), " models trained for ", join(all, " or "),
                " steps. ");
  }

 private:
  std::vector<int> armsOf(Family family, const Counts& counts) const {
    std::vector<int> arms = arms_;
    std::erase_if(arms, [&](int arm) {
      const Card& card = results_.arms[arm].card;
      return card.family != family || std::ranges::count(counts, card.features) == 0;
    });
    return arms;
  }

  /// A row with nothing in it is left out.
  void addRow(ResultTable& table, std::string label, const Counts& counts,
              const std::function<Cell(std::span<const int>)>& cellOf) const {
    ResultTable::Row row{std::move(label)};
    bool any = false;
    for (const Family family : kColumns) {
      const std::vector<int> arms = armsOf(family, counts);
      const Cell& cell = row.cells.emplace_back(arms.empty() ? Cell{} : cellOf(arms));
      any |= !cell.value.empty() || !cell.detail.empty();
    }
    if (any) table.rows.push_back(std::move(row));
  }

  const Results& results_;
  std::vector<int> arms_;
};

}  // namespace

std::vector<ResultTable> ganTables(const Results& results, std::vector<int>& arms) {
  std::vector<int> gans;
  for (const auto& alike : splitBy(
           arms, [&](int arm) { return text(results.arms[arm].game, ' ', results.arms[arm].card.id()); })) {
    if (alike.size() > 1 || !results.arms[alike.front()].card.isGan()) continue;
    gans.push_back(alike.front());
    std::erase(arms, alike.front());
  }

  std::vector<ResultTable> tables;
  for (const auto& ofRecipe : splitBy(gans, [&](int arm) { return results.arms[arm].card.recipe; })) {
    const ResultTable blank{.group = titleOf(results.arms[ofRecipe.front()].card.recipe) + " recipe",
                            .headings = {"Vanilla GAN", "Rumi-GAN", "CGAN"},
                            .ofGans = true};
    const std::size_t first = tables.size();
    tables.push_back(blank);
    tables[first].title = "Table 3. Experiment 1: playability";
    for (const auto& ofGame : splitByGame(results, ofRecipe)) {
      const Grid grid(results, ofGame);
      const std::string game = titleOf(results.arms[ofGame.front()].game);
      tables[first].note += grid.steps();
      grid.addRate(tables[first], game + ", playable", kPlayable, {std::nullopt});
      grid.addSeeds(tables[first], game + ", playable by seed");
      grid.addOurOwn(tables[first], game + ", ", {std::nullopt});
      for (const Score& score : {kPlayable, kUsable})
        grid.addDifferences(tables[first], game + ", ", score, {std::nullopt});

      ResultTable& table = tables.emplace_back(blank);
      table.title =
          text("Table ", 2 + tables.size() - first, ". Experiment 2: playability and count, in ", game);
      table.note = grid.steps() + "Each class has a model of its own.";
      for (const Score& score : {kBoth, kCorrect, kPlayable}) {
        grid.addRate(table, text(score.label, ", all classes"), score, grid.classes());
        for (const auto count : grid.classes())
          grid.addRate(table, text(score.label, ", ", count.value_or(0)), score, {count});
      }
      grid.addOurOwn(table, "", grid.classes());
      grid.addDifferences(table, "", kBoth, grid.classes());
    }
    tables[first].note += "Any feature count will do.";
    if (results.arms[ofRecipe.front()].card.recipe != "tuned") continue;
    for (ResultTable& table : std::span(tables).subspan(first)) {
      table.note +=
          " Unlike the paper's, these GANs have one start and one goal by construction, and losses that call "
          "the judge.";
    }
  }
  std::erase_if(tables, [](const ResultTable& table) { return table.rows.empty(); });
  for (ResultTable& table : tables) table.note += text(' ', kIntervalsNote, ' ', kDifferencesNote);
  return tables;
}

}  // namespace tw
