#include "shared/level/stacked_levels.hpp"

#include <algorithm>

#include "shared/level/text_line.hpp"

namespace tw {

bool looksStacked(const Level& rows, const Alphabet& alphabet, bool closed) {
  if (rows.rows == alphabet.usualRows || (closed && 2 * rows.rows <= 3 * alphabet.usualRows)) return false;
  const std::vector<Position> starts = rows.find(alphabet.starts[0]);
  const std::vector<Position> goals = rows.find(alphabet.goal);
  return !starts.empty() && !goals.empty() &&
         std::max(starts.front().row, goals.front().row) < std::min(starts.back().row, goals.back().row);
}

std::vector<Level> unstacked(const Level& rows, const Alphabet& alphabet) {
  const int count = static_cast<int>(rows.find(alphabet.starts[0]).size());
  const int pitch = alphabet.usualRows + (rows.rows == count * alphabet.usualRows ? 0 : 1);
  if (rows.rows != (count - 1) * pitch + alphabet.usualRows) return {};
  std::vector<Level> levels;
  for (int top = 0; top < rows.rows; top += pitch) {
    const Level& level = levels.emplace_back(rows.window({top, 0}, alphabet.usualRows, rows.columns));
    const bool parted = top == 0 || pitch == alphabet.usualRows || isRule(rows.row(top - 1));
    if (!parted || level.find(alphabet.starts[0]).size() != 1 || level.find(alphabet.goal).size() != 1)
      return {};
  }
  return levels;
}

}  // namespace tw
