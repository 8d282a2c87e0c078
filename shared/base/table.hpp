#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tw {

/// Rows of cells; the first row is the heading.
using Table = std::vector<std::vector<std::string>>;

/// A cell that a spreadsheet would run as a formula gets a leading apostrophe.
std::string csvCell(std::string_view cell);
std::string toCsv(const Table& table);
std::string toMarkdown(const Table& table);
std::string toAlignedText(const Table& table);

}  // namespace tw
