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

  void addRate(Sheet& sheet, std::string label, const Score& score, const Counts& counts) const {
    addRow(sheet, std::move(label), counts, [&](std::span<const int> arms) {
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
  void addOurOwn(Sheet& sheet, std::string_view prefix, const Counts& counts) const {
    for (const Score& score : kOurOwn) addRate(sheet, text(prefix, score.label), score, counts);
    for (const auto& [label, score] : {std::pair{"spread", &Scores::spread},
                                       {"spread of all samples, an older measure", &Scores::spreadOfAll},
                                       {"path ratio", &Scores::pathRatio}}) {
      addRow(sheet, text(prefix, label), counts,
             [&](std::span<const int> arms) { return meanCell(results_, arms, score); });
    }
  }

  /// What negatives changed: each GAN against the vanilla one, which has none.
  void addDifferences(Sheet& sheet, std::string_view prefix, const Score& score, const Counts& counts) const {
    const std::vector<int> vanilla = armsOf(Family::kVanilla, counts);
    const auto features = [&](int arm) { return results_.arms[arm].card.features; };
    addRow(sheet, text(prefix, score.label, ", against vanilla"), counts, [&](std::span<const int> arms) {
      if (std::ranges::equal(arms, vanilla) ||
          !std::ranges::is_permutation(arms, vanilla, {}, features, features))
        return Cell{};
      return PooledRate(results_, arms, score.of).against(PooledRate(results_, vanilla, score.of));
    });
  }

  void addSeeds(Sheet& sheet, std::string label) const {
    addRow(sheet, std::move(label), {std::nullopt}, [&](std::span<const int> arms) {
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
  void addRow(Sheet& sheet, std::string label, const Counts& counts,
              const std::function<Cell(std::span<const int>)>& cellOf) const {
    Sheet::Row row{std::move(label)};
    bool any = false;
    for (const Family family : kColumns) {
      const std::vector<int> arms = armsOf(family, counts);
      const Cell& cell = row.cells.emplace_back(arms.empty() ? Cell{} : cellOf(arms));
      any |= !cell.value.empty() || !cell.detail.empty();
    }
    if (any) sheet.rows.push_back(std::move(row));
  }

  const Results& results_;
  std::vector<int> arms_;
};

}  // namespace

std::vector<Sheet> ganSheets(const Results& results, std::vector<int>& arms) {
  std::vector<int> gans;
  for (const auto& alike : splitBy(
           arms, [&](int arm) { return text(results.arms[arm].game, ' ', results.arms[arm].card.id()); })) {
    if (alike.size() > 1 || !results.arms[alike.front()].card.isGan()) continue;
    gans.push_back(alike.front());
    std::erase(arms, alike.front());
  }

  std::vector<Sheet> sheets;
  for (const auto& ofRecipe : splitBy(gans, [&](int arm) { return results.arms[arm].card.recipe; })) {
    const Sheet blank{.group = titleOf(results.arms[ofRecipe.front()].card.recipe) + " recipe",
                      .headings = {"Vanilla GAN", "Rumi-GAN", "CGAN"},
                      .ofGans = true};
    const std::size_t first = sheets.size();
    sheets.push_back(blank);
    sheets[first].title = "Table 3. Experiment 1: playability";
    for (const auto& ofGame : splitByGame(results, ofRecipe)) {
      const Grid grid(results, ofGame);
      const std::string game = titleOf(results.arms[ofGame.front()].game);
      sheets[first].note += grid.steps();
      grid.addRate(sheets[first], game + ", playable", kPlayable, {std::nullopt});
      grid.addSeeds(sheets[first], game + ", playable by seed");
      grid.addOurOwn(sheets[first], game + ", ", {std::nullopt});
      for (const Score& score : {kPlayable, kUsable})
        grid.addDifferences(sheets[first], game + ", ", score, {std::nullopt});

      Sheet& sheet = sheets.emplace_back(blank);
      sheet.title =
          text("Table ", 2 + sheets.size() - first, ". Experiment 2: playability and count, in ", game);
      sheet.note = grid.steps() + "Each class has a model of its own.";
      for (const Score& score : {kBoth, kCorrect, kPlayable}) {
        grid.addRate(sheet, text(score.label, ", all classes"), score, grid.classes());
        for (const auto count : grid.classes())
          grid.addRate(sheet, text(score.label, ", ", count.value_or(0)), score, {count});
      }
      grid.addOurOwn(sheet, "", grid.classes());
      grid.addDifferences(sheet, "", kBoth, grid.classes());
    }
    sheets[first].note += "Any feature count will do.";
    if (results.arms[ofRecipe.front()].card.recipe != "tuned") continue;
    for (Sheet& sheet : std::span(sheets).subspan(first)) {
      sheet.note +=
          " Unlike the paper's, these GANs have one start and one goal by construction, and losses that call "
          "the judge.";
    }
  }
  std::erase_if(sheets, [](const Sheet& sheet) { return sheet.rows.empty(); });
  for (Sheet& sheet : sheets) sheet.note += text(' ', kIntervalsNote, ' ', kDifferencesNote);
  return sheets;
}

}  // namespace tw
