// Up to four sources side by side, evaluated live on raw samples.
#pragma once

#include "shared/score/expressive_range.hpp"
#include "web/app/sources.hpp"

namespace tw {

constexpr std::size_t kMostCompared = 4;
constexpr int kMostEvaluated = 10000;

struct CompareScreen {
  struct Column {
    std::string label;
    std::shared_ptr<SampleCache> cache;
    std::span<const Judged> levels;  // so far
    int wanted = 0;
    const Scores* scores = nullptr;  // null while `wait` says why
    Wait wait;
    ExpressiveRange::Counts counts{};
    std::string leftOut;  // of the plot, in words
    std::optional<int> chosenBin;

    bool underWay() const { return scores == nullptr && wait.error.empty(); }
  };

  const GameEntry* entry = nullptr;
  std::vector<Column> columns;
  std::vector<SourceChoice> others;  // that could be added
  std::optional<ExpressiveRange> range;
  ExpressiveRange::Counts ofCorpus{};
  const Column* chosen() const;
  std::vector<int> chosenLevels;  // those in the chosen square, by number
};

CompareScreen compareScreen(App& app, const GameEntry& entry);

void addCompared(App& app, const std::string& source);
void removeCompared(App& app, std::size_t column);
void evaluate(App& app, int samples);
/// Stops the columns that are under way where they are, so that the address still reproduces the screen.
void cancelComparison(App& app, const CompareScreen& screen);
void chooseSquare(App& app, const CompareScreen& screen, int column, int bin);
/// A row for every column. One that has no scores says why.
Table comparisonTable(const CompareScreen& screen);

}  // namespace tw
