#include "shared/base/table.hpp"

#include <algorithm>

#include "shared/base/text.hpp"

namespace tw {
namespace {

constexpr auto kNone = std::string_view::npos;

std::string markdownCell(std::string_view cell) {
  std::string out;
  for (const char c : cell) {
    if (std::string_view("\\|*_`<>[]&").find(c) != kNone) out += '\\';
    out += c == '\n' || c == '\r' ? ' ' : c;
  }
  return out;
}

std::size_t characters(std::string_view utf8) {
  return std::ranges::count_if(utf8, [](char byte) { return (byte & 0xc0) != 0x80; });
}

}  // namespace

std::string csvCell(std::string_view cell) {
  const bool formula = trimmed(cell).find_first_of("=+-@") == 0 || cell.find_first_of("\t\r") == 0;
  std::string out = formula ? "'" : "";
  for (const char c : cell) out.append(c == '"' ? 2 : 1, c);
  return cell.find_first_of("\",;\t\r\n") == kNone ? out : text('"', out, '"');
}

std::string toCsv(const Table& table) {
  std::string out;
  for (const auto& row : table) {
    for (const std::string& cell : row) out += text(&cell == row.data() ? "" : ",", csvCell(cell));
    out += '\n';
  }
  return out;
}

std::string toMarkdown(const Table& table) {
  std::string out;
  for (const auto& row : table) {
    for (const std::string& cell : row) out += text("| ", markdownCell(cell), ' ');
    out += "|\n";
    if (&row == table.data()) out += join(std::vector<std::string_view>(row.size() + 1, "|"), "---") + "\n";
  }
  return out;
}

std::string toAlignedText(const Table& table) {
  std::vector<std::size_t> widths;
  for (const auto& row : table) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], characters(row[i]));
  }
  std::string out;
  for (const auto& row : table) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      out += printable(row[i]);
      if (i + 1 < row.size()) out.append(widths[i] - characters(row[i]) + 2, ' ');
    }
    out += '\n';
  }
  return out;
}

}  // namespace tw
