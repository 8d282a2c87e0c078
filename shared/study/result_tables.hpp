// Results as tables, which the command line prints and the page draws.
#pragma once

#include "shared/study/results.hpp"

namespace tw {

struct Cell {
  std::string value;
  std::string detail;     // its count and interval, or what a difference amounts to
  std::string published;  // the figure from elsewhere
  std::optional<Rate> rate;
  Interval interval;       // of `rate`, over seeds and levels; Rate::interval() would leave out the seeds
  std::optional<int> arm;  // what is behind it
  int test = 0;
};

struct ResultTable {
  struct Row {
    std::string label;
    std::vector<Cell> cells;
  };

  std::string group;  // sheets that are read together
  std::string title;
  std::string note;
  std::vector<std::string> headings;  // of the cells
  std::vector<Row> rows;
  bool ofGans = false;  // a column for each kind
};

/// The tables of Bazzaz & Cooper for GANs, those of Dash & Hahn for agents, and a plain one for the rest.
std::vector<ResultTable> tablesOf(const Results& results);
/// For the arms that are the only GAN of their game, recipe, kind and count. They leave `arms`.
std::vector<ResultTable> ganTables(const Results& results, std::vector<int>& arms);
/// For the agents, which leave `arms`.
std::vector<ResultTable> agentTables(const Results& results, std::vector<int>& arms);

/// "mario" becomes "Mario", and "hard-hills" "Hard hills".
std::string titleOf(std::string name);

Table toTable(const ResultTable& result);
/// A row for each run, or each of its tests, of bare numbers for spreadsheets.
Table runsTable(const Results& results);

/// How an agent did on one test. A level that it did not finish counts as the time limit.
struct EvalStats {
  Rate finished;
  double meanSeconds = 0;
  double deviation = 0;
};
/// With `draws`, each level counts that many times.
EvalStats evalStatsOf(std::span<const int> ticks, std::span<const int> draws = {});

}  // namespace tw
