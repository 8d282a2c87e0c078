#pragma once

#include "shared/study/sheets.hpp"

namespace tw {

/// One of an experiment's tables. Returns the cell that was clicked, if any.
const Cell* showSheet(const Sheet& sheet, const Results& results);

}  // namespace tw
