#include "shared/judge/judge.hpp"

#include <bit>
#include <utility>

#include "shared/judge/reasons.hpp"
#include "shared/sim/episode.hpp"

namespace tw {
namespace {

/// 0, 1, or 2 for more.
int fewOf(const Level& level, char symbol) {
  const std::size_t first = level.tiles.find(symbol);
  if (first == std::string::npos) return 0;
  return level.tiles.find(symbol, first + 1) == std::string::npos ? 1 : 2;
}

}  // namespace

std::string_view label(Outcome outcome) {
  constexpr std::array<std::string_view, 8> kLabels{"playable", "no start",      "several starts",
                                                    "no goal",  "several goals", "blocked",
                                                    "unknown",  "outside limits"};
  return kLabels[static_cast<int>(outcome)];
}

bool Judge::keepsLimits(const Level& level, MeasureKind::Of which) {
  for (const Limit& limit : game_->limits) {
    if (game_->measures[limit.measure].kind->of != which) continue;
    const auto value = take(level, limit.measure);
    if (value && *value >= limit.least && *value <= limit.most) continue;
    brokenLimit_ = &limit;
    return false;
  }
  return true;
}

Answer Judge::search(const Level& level) {
  if (!game_->judgedBySimulation) {
    const Answer answer = solver_.solve(level);
    work_ += solver_.work();
    return answer;
  }
  run_ = searchForRun(Simulation(*game_, level), kAgentStyle, budget_);
  work_ += run_.work;
  solution_ = std::move(run_.path);
  return !run_.run.empty() ? Answer::kSolved : run_.outOfBudget ? Answer::kUnknown : Answer::kUnsolvable;
}

Outcome Judge::decide(const Level& level) {
  const Game& game = *game_;
  int starts = 0;
  for (TileSet rest = game.is.start; rest != 0; rest &= rest - 1)
    starts += fewOf(level, game.tiles[std::countr_zero(rest)].symbol);
  if (starts != 1) return starts == 0 ? Outcome::kNoStart : Outcome::kManyStarts;
  if (const int goals = game.win.reach ? fewOf(level, game.goal.symbol) : 1; goals != 1)
    return goals == 0 ? Outcome::kNoGoal : Outcome::kManyGoals;
  if (!keepsLimits(level, MeasureKind::Of::kLevel) || (game.win.cover && spareCrates(game, level) != 0))
    return Outcome::kOutsideLimits;
  const Answer answer = search(level);
  if (answer != Answer::kSolved) return answer == Answer::kUnknown ? Outcome::kUnknown : Outcome::kBlocked;
  outcome_ = Outcome::kPlayable;
  return keepsLimits(level, MeasureKind::Of::kSolution) ? Outcome::kPlayable : Outcome::kOutsideLimits;
}

Verdict Judge::operator()(const Level& level) {
  solution_.reset();
  brokenLimit_ = nullptr;
  taken_.assign(game_->measures.size(), std::nullopt);
  work_ = level.size();
  outcome_ = decide(level);
  Verdict verdict{outcome_, 0, game_->countFeatures(level)};
  if (!verdict.playable()) {
    solution_.emplace();
  } else {
    verdict.pathCost = game_->judgedBySimulation ? static_cast<int>(solution().size()) : solver_.cost();
  }
  return verdict;
}

const std::vector<Move>& Judge::solution() {
  if (!solution_) solution_ = outcome_ == Outcome::kPlayable ? solver_.solution() : std::vector<Move>();
  return *solution_;
}

std::optional<double> Judge::take(const Level& level, int index) {
  const Measure& measure = game_->measures[index];
  if (measure.needsSolution() && outcome_ != Outcome::kPlayable) return std::nullopt;
  if (taken_[index]) return taken_[index];
  return taken_[index] = measure.kind->take(
             {*game_, level, measure.needsSolution() ? solution() : std::span<const Move>()}, measure);
}

Measurements Judge::measure(const Level& level) {
  Measurements values(game_->measures.size());
  for (int i = 0; i < std::ssize(values); ++i) values[i] = take(level, i);
  return values;
}

Measurements Judge::measure(const Level& level, const Targets& targets) {
  Measurements values(game_->measures.size());
  for (const Limit& target : targets) values[target.measure] = take(level, target.measure);
  return values;
}

std::string Judge::reason(const Level& level) {
  const Game& game = *game_;
  if (outcome_ == Outcome::kPlayable) return {};
  if (outcome_ == Outcome::kUnknown) return "the search gave up before it found a way or ruled one out";
  if (outcome_ == Outcome::kBlocked) return whyBlocked(game, level, solver_, budget_);
  if (brokenLimit_ != nullptr) return whyOutside(game, *brokenLimit_, taken_[brokenLimit_->measure]);
  if (outcome_ == Outcome::kOutsideLimits) return whyUneven(game, level);
  const bool ofStart = outcome_ == Outcome::kNoStart || outcome_ == Outcome::kManyStarts;
  return whyNotOne(game, level, ofStart ? game.is.start : game.setOf(game.goal.symbol));
}

Analysis Judge::analyse(const Level& level) {
  Analysis analysis{.verdict = (*this)(level), .reason = reason(level), .measures = measure(level)};
  analysis.solution = std::exchange(solution_, std::nullopt).value_or(std::vector<Move>());
  if (game_->judgedBySimulation) solution_ = analysis.solution;  // a run cannot be traced again
  return analysis;
}

std::vector<Position> Judge::reachable() const {
  if (outcome_ != Outcome::kBlocked) return {};
  return game_->judgedBySimulation ? run_.reached : solver_.reachable();
}

std::string pathLine(std::span<const Move> path) {
  std::vector<std::string> edges;
  for (const auto& [tiles, action] : path) {
    edges.push_back(text('[', tiles.front().row, ", ", tiles.front().column, ", ", tiles.back().row, ", ",
                         tiles.back().column, ']'));
  }
  return text(R"(META {"type": "geom", "shape": "path", "group": "path", "data": [)", join(edges, ", "),
              "]}\n");
}

}  // namespace tw
