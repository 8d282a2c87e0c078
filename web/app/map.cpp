#include "web/app/map.hpp"

#include <cmath>

#include "shared/judge/targets.hpp"
#include "web/app/app.hpp"

namespace tw {
namespace {

constexpr int kMostCells = 6;  // along an axis
/// The axes cover so many of the source's usual levels.
constexpr int kSurveyed = 48;
/// The levels that are asked for in each cell. Search tries hard by itself.
constexpr int kTriesOfCell = 16;
constexpr int kMostOfList = 3000;

/// The last two that a generator is told, which are mostly about the solution.
std::string usualMeasure(const GameEntry& entry, std::size_t fromEnd) {
  const std::vector<int>& targets = entry.definition->recipe.targets;
  return targets.size() < fromEnd ? "density" : entry.game->measures[targets[targets.size() - fromEnd]].name;
}

/// With a cell beyond the levels' values, so that the map shows where they end.
MapScreen::Axis axisOver(const Game& game, int measure, std::span<const Judged> levels,
                         const ModelEntry* model) {
  const Limit* known = model == nullptr ? nullptr : targetFor(model->extents, measure);
  Limit extent = known != nullptr ? *known : Limit{measure, HUGE_VAL, 0};
  for (const Judged& level : levels) {
    const std::optional<double> value = level.measures[measure];
    if (value) extent = {measure, std::min(extent.least, *value), std::max(extent.most, *value)};
  }
  const double unit = game.measures[measure].isWhole() ? 1 : 0.01;
  const double least = std::floor(std::min(extent.least, extent.most) / unit);
  const double values = std::floor(extent.most / unit) - least + 1;
  const double step = std::ceil(values / (kMostCells - 1));
  MapScreen::Axis axis{measure, least * unit, step * unit, static_cast<int>(std::ceil(values / step)) + 1};
  while (unit < 1 && axis.cells > 1 && axis.least + (axis.cells - 1) * axis.step > 1) --axis.cells;
  return axis;
}

std::optional<int> cellOf(const MapScreen::Axis& axis, const Judged& level) {
  const std::optional<double> value = level.measures[axis.measure];
  const double cell = value ? std::floor((*value - axis.least) / axis.step + 1e-9) : -1;
  return cell >= 0 && cell < axis.cells ? std::optional(static_cast<int>(cell)) : std::nullopt;
}

std::string requestsFor(const Game& game, const MapScreen& screen) {
  std::vector<std::string> requests;
  for (int cell = 0; cell < std::ssize(screen.cells); ++cell) {
    Targets targets{screen.across.rangeOf(game, cell % screen.across.cells)};
    if (screen.up.measure != screen.across.measure)
      targets.push_back(screen.up.rangeOf(game, cell / screen.across.cells));
    requests.push_back(toText(game, targets));
  }
  return join(requests, ";");
}

}  // namespace

Limit MapScreen::Axis::rangeOf(const Game& game, int cell) const {
  const double end = least + (cell + 1) * step;
  return {measure, least + cell * step, game.measures[measure].isWhole() ? end - 1 : std::min(end, 1.0)};
}

MapScreen mapScreen(App& app, const GameEntry& entry) {
  AppState& state = app.state;
  const Game& game = *entry.game;
  if (state.across.empty()) state.across = usualMeasure(entry, 2);
  if (state.up.empty()) state.up = usualMeasure(entry, 1);
  MapScreen screen{&entry};
  const ModelEntry* model = entry.findModel(state.source);
  Request request = model == nullptr ? Request{} : state.request.plain();
  const auto usual = samplesOf(app, entry, state.source, request, screen.wait);
  if (!usual || app.listingIngredients()) return screen;
  const int surveyed = usual->atMost(model == nullptr ? kMostOfList : kSurveyed);
  if (std::ssize(usual->head(surveyed)) < surveyed) {
    screen.wait = usual->wait();
    return screen;
  }
  screen.across = axisOver(game, game.findMeasure(state.across).value_or(0), usual->head(surveyed), model);
  screen.up = axisOver(game, game.findMeasure(state.up).value_or(0), usual->head(surveyed), model);
  screen.cells.resize(static_cast<std::size_t>(screen.across.cells) * screen.up.cells);

  if (model != nullptr) request.asks = requestsFor(game, screen);
  screen.cache = samplesOf(app, entry, state.source, request, screen.wait);
  if (!screen.cache) return screen;
  const int tries = model != nullptr && model->card.family == Family::kSearch ? 1 : kTriesOfCell;
  const int wanted = model == nullptr ? surveyed : tries * static_cast<int>(screen.cells.size());
  const std::span levels = screen.cache->head(wanted);
  // A level that missed its own cell may fill another.
  for (const Judged& level : levels) {
    const auto column = cellOf(screen.across, level);
    const auto row = cellOf(screen.up, level);
    if (!column || !row || !level.assessment.verdict.playable() || !level.assessment.wellFormed) continue;
    if (const Judged*& cell = screen.cells[*row * screen.across.cells + *column]; cell == nullptr)
      cell = &level;
  }
  screen.tried = static_cast<int>(levels.size());
  screen.complete = screen.tried == wanted;
  screen.wait = screen.cache->wait();
  if (screen.wait.progress == 0 || screen.wait.progress == 1)
    screen.wait.progress = 1.0 * screen.tried / std::max(1, wanted);
  return screen;
}

}  // namespace tw
