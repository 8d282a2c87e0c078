// Tables 3 to 5 of Bazzaz & Cooper, with a column for each kind of GAN.
#include <algorithm>
#include <set>

#include "shared/study/sheets.hpp"

namespace tw {
namespace {

constexpr std::array kColumns{Family::kVanilla, Family::kRumi, Family::kCgan};

struct Score {
  std::string_view key;
  std::string_view label;
  Rate (*of)(const Scores&);
};
constexpr Score kCorrect{"correct", "correct", [](const Scores& s) { return s.rates.correct; }};
constexpr Score kPlayable{"playable", "playable", [](const Scores& s) { return s.rates.playable; }};
constexpr Score kBoth{"playableAndCorrect", "playable and correct",
                      [](const Scores& s) { return s.rates.playableAndCorrect; }};
constexpr std::array kOurOwn{Score{"", "well-formed", [](const Scores& s) { return s.rates.wellFormed; }},
                             Score{"", "usable", [](const Scores& s) { return s.rates.usable; }},
                             Score{"", "distinct", [](const Scores& s) { return s.distinct; }}};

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
      Rate rate;
      double published = 0;
      std::size_t figures = 0;
      for (const int number : arms) {
        const Arm& arm = results_.arms[number];
        rate += arm.pooled(score.of);
        if (const auto figure = arm.published.find(score.key); figure != arm.published.end()) {
          published += figure->second / 100;
          ++figures;
        }
      }
      Cell cell = rateCell(rate, arms.size() == 1 ? std::optional(arms.front()) : std::nullopt);
      if (figures == arms.size())
        cell.published = "paper " + percent(published / static_cast<double>(figures));
      return cell;
    });
  }

  /// What the paper leaves out, without which a rate can mislead.
  void addOurOwn(Sheet& sheet, std::string_view prefix, const Counts& counts) const {
    for (const Score& score : kOurOwn) addRate(sheet, text(prefix, score.label), score, counts);
    addMean(sheet, text(prefix, "spread"), &Scores::spread, counts);
    addMean(sheet, text(prefix, "path ratio"), &Scores::pathRatio, counts);
  }

  void addSeeds(Sheet& sheet, std::string label) const {
    const auto several = [&](int arm) { return results_.arms[arm].runs.size() > 1; };
    if (std::ranges::none_of(arms_, several)) return;
    addRow(sheet, std::move(label), {std::nullopt}, [&](std::span<const int> arms) {
      std::vector<std::string> each;
      for (const Run& run : results_.arms[arms.front()].runs)
        each.push_back(percent(run.scores.rates.playable.share()));
      return Cell{.detail = join(each, ", ")};
    });
  }

  std::string steps() const {
    std::set<std::string> all;
    for (const int arm : arms_) all.insert(grouped(results_.arms[arm].card.steps));
    return text(titleOf(results_.arms[arms_.front()].game), " models trained for ", join(all, " or "),
                " steps. ");
  }

 private:
  void addMean(Sheet& sheet, std::string label, std::optional<double> Scores::* score,
               const Counts& counts) const {
    addRow(sheet, std::move(label), counts, [&](std::span<const int> arms) {
      Arm all;
      std::vector<std::string> each;
      for (const int arm : arms) {
        for (const Run& run : results_.arms[arm].runs) {
          all.runs.push_back({.scores = run.scores});
          if (const auto value = run.scores.*score) each.push_back(fixed(*value, 2));
        }
      }
      return Cell{describe(all.mean([&](const Run& run) { return run.scores.*score; })),
                  each.size() > 1 ? join(each, ", ") : ""};
    });
  }

  void addRow(Sheet& sheet, std::string label, const Counts& counts,
              const std::function<Cell(std::span<const int>)>& cellOf) const {
    Sheet::Row row{std::move(label)};
    bool any = false;
    for (const Family family : kColumns) {
      std::vector<int> arms = arms_;
      std::erase_if(arms, [&](int arm) {
        const Card& card = results_.arms[arm].card;
        return card.family != family || std::ranges::count(counts, card.features) == 0;
      });
      row.cells.push_back(arms.empty() ? Cell{} : cellOf(arms));
      any |= !arms.empty();
    }
    if (any) sheet.rows.push_back(std::move(row));
  }

  const Results& results_;
  std::vector<int> arms_;
};

/// Splits arms by a key, in the order in which the keys first come.
std::vector<std::vector<int>> splitBy(std::span<const int> arms, const std::function<std::string(int)>& key) {
  std::vector<std::vector<int>> parts;
  for (const int arm : arms) {
    const auto part =
        std::ranges::find(parts, key(arm), [&](const auto& members) { return key(members.front()); });
    (part == parts.end() ? parts.emplace_back() : *part).push_back(arm);
  }
  return parts;
}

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
    for (const auto& ofGame : splitBy(ofRecipe, [&](int arm) { return results.arms[arm].game; })) {
      const Grid grid(results, ofGame);
      const std::string game = titleOf(results.arms[ofGame.front()].game);
      sheets[first].note += grid.steps();
      grid.addRate(sheets[first], game + ", playable", kPlayable, {std::nullopt});
      grid.addSeeds(sheets[first], game + ", playable by seed");
      grid.addOurOwn(sheets[first], game + ", ", {std::nullopt});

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
    }
    sheets[first].note += "Any feature count will do.";
  }
  std::erase_if(sheets, [](const Sheet& sheet) { return sheet.rows.empty(); });
  return sheets;
}

}  // namespace tw
