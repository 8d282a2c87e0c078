#pragma once

#include "shared/study/result_tables.hpp"

namespace tw {

/// One of an experiment's tables. Returns the cell that was clicked, if any.
const Cell* showResultTable(const ResultTable& table, const Results& results);

}  // namespace tw
