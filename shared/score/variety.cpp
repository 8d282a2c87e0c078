#include "shared/score/variety.hpp"

#include <algorithm>
#include <bit>
#include <unordered_map>

namespace tw {
namespace {

/// So that a share which is met exactly counts as met.
constexpr double kRounding = 1e-9;

void forEachStep(std::span<const Move> solution, const auto& visit) {
  for (const Move& move : solution) {
    for (std::size_t i = 1; i < move.tiles.size(); ++i) visit(move.tiles[i - 1], move.tiles[i], move.action);
  }
}

/// One of nine.
int directionOf(Position step) {
  return 3 * std::clamp(step.row, -1, 1) + std::clamp(step.column, -1, 1) + 4;
}

char letterOf(Position step, Action action) {
  return static_cast<char>('A' + 9 * static_cast<int>(action) + directionOf(step));
}

/// Turned so that it sets off to the right and first leaves that line downwards, with repeats left out.
std::string spellTurns(std::span<const Move> solution) {
  std::string letters;
  std::optional<Position> first;
  int down = 0;
  forEachStep(solution, [&](Position from, Position to, Action action) {
    Position step = to - from;
    if (!first) first = step;
    if (first->column == 0) std::swap(step.row, step.column);
    if ((first->column == 0 ? first->row : first->column) < 0) step.column = -step.column;
    if (down == 0) down = step.row;
    const char letter = letterOf({down < 0 ? -step.row : step.row, step.column}, action);
    if (!letters.ends_with(letter)) letters += letter;
  });
  return letters;
}

/// The places up to the first pick-up, mirrored so that they begin at the top left.
std::string spellPlaces(const Game& game, const Level& level, std::span<const Move> solution) {
  const Position start = solution.front().tiles.front();
  const auto word = [&](Position at) {
    return text(2 * start.column > level.columns ? level.columns - 1 - at.column : at.column, ',',
                2 * start.row > level.rows ? level.rows - 1 - at.row : at.row, '|');
  };
  std::string letters = word(start);
  bool ended = false;
  forEachStep(solution, [&](Position /*from*/, Position to, Action /*action*/) {
    if (!ended) letters += word(to);
    ended |= game.among(game.is.pickup, level[to]);
  });
  return letters;
}

/// The letters that match. Of equally long runs, the earliest in `a` and then in `b` is taken.
std::size_t matching(std::string_view a, std::string_view b, std::vector<std::int16_t>& runs) {
  if (a.empty() || b.empty()) return 0;
  // The run that ends at a[i] and b[j] is kept on its diagonal, so each row updates in place.
  runs.assign(a.size() + b.size(), 0);
  std::int16_t longest = 0;
  std::size_t endInA = 0;
  std::size_t endInB = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    std::int16_t* const row = &runs[a.size() - i];
    std::int16_t best = 0;
    const char letter = a[i];
    for (std::size_t j = 0; j < b.size(); ++j) {
      row[j] = static_cast<std::int16_t>(b[j] == letter ? row[j] + 1 : 0);
      best = std::max(best, row[j]);
    }
    if (best <= longest) continue;
    longest = best;
    endInA = i + 1;
    endInB = std::find(row, row + b.size(), best) - row + 1;
  }
  if (longest == 0) return 0;
  return longest + matching(a.substr(0, endInA - longest), b.substr(0, endInB - longest), runs) +
         matching(a.substr(endInA), b.substr(endInB), runs);
}

/// Moving the start or the goal changes the solution, and not the look.
Level withoutMarks(const Game& game, Level level) {
  for (char& tile : level.tiles) tile = game.among(game.markTiles(), tile) ? game.empty() : tile;
  return level;
}

}  // namespace

double meanNearestDistance(std::span<const Solution> solutions) {
  std::unordered_map<int, std::vector<int>> takers;  // by step
  std::vector<int> lengths;
  std::vector<double> nearest(solutions.size(), 1);
  for (const Solution& solution : solutions) {
    const int own = static_cast<int>(lengths.size());
    std::vector<int> common(own);
    int& length = lengths.emplace_back();
    forEachStep(solution, [&](Position from, Position to, Action /*action*/) {
      std::vector<int>& others = takers[(from.row * kMaxColumns + from.column) * 9 + directionOf(to - from)];
      if (!others.empty() && others.back() == own) return;
      for (const int other : others) ++common[other];
      others.push_back(own);
      ++length;
    });
    for (int other = 0; other < own; ++other) {
      const double distance =
          1 - static_cast<double>(common[other]) / std::max(1, length + lengths[other] - common[other]);
      nearest[own] = std::min(nearest[own], distance);
      nearest[other] = std::min(nearest[other], distance);
    }
  }
  double sum = 0;
  for (const double distance : nearest) sum += distance;
  return sum / static_cast<double>(solutions.size());
}

double similarity(std::string_view a, std::string_view b) {
  std::vector<std::int16_t> runs;
  return a == b ? 1
                : 2.0 * static_cast<double>(matching(a, b, runs)) / static_cast<double>(a.size() + b.size());
}

std::string spell(const Game& game, const Level& level, std::span<const Move> solution) {
  constexpr std::size_t kLongest = 2000;  // comparing takes the square of this
  std::string letters;
  if (game.variety.spelling == Variety::Spelling::kTurns) {
    letters = spellTurns(solution);
  } else if (game.variety.spelling == Variety::Spelling::kPlaces && !solution.empty()) {
    letters = spellPlaces(game, level, solution);
  } else {
    forEachStep(solution,
                [&](Position from, Position to, Action action) { letters += letterOf(to - from, action); });
  }
  return letters.substr(0, kLongest);
}

void VariedSet::add(Member member) {
  members_.push_back({withoutMarks(*game_, std::move(member.level)), std::move(member.spelling)});
}

int VariedSet::countAlike(const Member& candidate, int most) const {
  const auto [tiles, solution, spelling] = game_->variety;
  const Level level = withoutMarks(*game_, candidate.level);
  const auto inTiles = [&](const Member& member) {
    return member.level.rows == level.rows && member.level.columns == level.columns &&
           hammingDistance(member.level, level) < std::max(1.0, tiles * level.size() - kRounding);
  };
  // The measure depends on which comes first.
  const auto inSolution = [&, highest = 1 - solution + kRounding](const Member& member) {
    return similarity(member.spelling, candidate.spelling) > highest ||
           similarity(candidate.spelling, member.spelling) > highest;
  };
  int alike = 0;
  for (auto member = members_.begin(); member != members_.end() && alike < most; ++member)
    alike += inTiles(*member) ? 1 : 0;
  for (auto member = members_.begin(); member != members_.end() && alike < most; ++member)
    alike += inSolution(*member) && !inTiles(*member) ? 1 : 0;
  return alike;
}

}  // namespace tw
