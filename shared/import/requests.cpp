#include "shared/import/requests.hpp"

#include <algorithm>

#include "shared/judge/targets.hpp"
#include "shared/level/text_line.hpp"

namespace tw {
namespace {

constexpr std::string_view kDelimiters = ",;\t|";
constexpr char kOneColumn = '\n';

std::vector<std::string_view> linesOf(std::string_view content) {
  std::vector<std::string_view> lines;
  while (!content.empty()) {
    const std::size_t end = std::min(content.find_first_of("\r\n"), content.size());
    lines.push_back(content.substr(0, end));
    content.remove_prefix(end);
    content.remove_prefix(content.starts_with("\r\n") ? 2 : content.empty() ? 0 : 1);
  }
  return lines;
}

struct Heading {
  int index = 0;  // among the lines
  char delimiter = kOneColumn;
  std::vector<std::string> names;
};

/// The first line that names the most measures. Those above it are titles.
Heading findHeading(const Game& game, std::span<const std::string_view> lines) {
  constexpr int kMostTitles = 20;
  Heading best;
  std::ptrdiff_t mostKnown = -1;
  for (int index = 0, seen = 0; index < std::ssize(lines) && seen <= kMostTitles; ++index) {
    const std::string_view line = lines[index];
    if (visiblePart(line).find_first_not_of(kDelimiters) == std::string_view::npos) continue;
    ++seen;
    const std::size_t first = line.find_first_of(kDelimiters);
    Heading heading{index, first == std::string_view::npos ? kOneColumn : line[first]};
    heading.names = splitAt(line, heading.delimiter, true);
    const auto known = std::ranges::count_if(
        heading.names, [&](const std::string& name) { return measureNamed(game, name).has_value(); });
    if (known <= mostKnown) continue;
    mostKnown = known;
    best = std::move(heading);
  }
  return best;
}

}  // namespace

std::vector<RequestRow> readRequests(const Game& game, std::string_view content, std::string_view source) {
  if (isUtf16(content)) refuse(source, ": is UTF-16; save it as UTF-8");
  const std::vector<std::string_view> lines = linesOf(withoutBom(content));
  const Heading heading = findHeading(game, lines);
  if (heading.names.empty()) refuse(source, ": is empty");
  std::vector<std::optional<int>> measures;
  const std::string top = text(source, ':', heading.index + 1);
  for (const std::string& name : heading.names) {
    const auto measure = name.empty() ? std::nullopt : std::optional(needMeasure(game, name, top));
    if (measure && std::ranges::count(measures, measure) > 0) refuse(top, ": ", name, " heads two columns");
    measures.push_back(measure);
  }

  std::vector<RequestRow> rows;
  for (int index = heading.index + 1; index < std::ssize(lines); ++index) {
    if (lines[index].starts_with("```")) continue;  // the end of a code fence
    const std::vector<std::string> cells = splitAt(lines[index], heading.delimiter, true);
    const std::string place = text(source, ':', index + 1);
    RequestRow row{.line = index + 1};
    for (std::size_t column = 0; column < cells.size(); ++column) {
      if (cells[column].empty()) continue;
      const std::optional<int> measure = column < measures.size() ? measures[column] : std::nullopt;
      if (!measure) refuse(place, ": column ", column + 1, " has a value, but no name above it");
      row.targets.push_back(parseTarget(game, *measure, cells[column], place));
    }
    if (!row.targets.empty()) rows.push_back(std::move(row));
  }
  if (rows.empty()) refuse(top, ": no request follows this heading");
  return rows;
}

}  // namespace tw
