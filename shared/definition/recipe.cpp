#include <cmath>

#include "shared/definition/sections.hpp"

namespace tw {
namespace {

constexpr int kMostRowsOfLowGame = 32;
constexpr std::size_t kMostTargets = 8;

HillSettings readHills(const Game& game, const Field& field) {
  field.allowOnly("obstacleHeights gaps gapWidths");
  for (const char symbol : HillSettings::kTiles) {
    if (!game.hasTile(symbol)) field.refuse('\'', symbol, "' is not one of the game's tiles");
  }
  if (game.rows < 24) field.refuse("hills need at least 24 rows");
  HillSettings hills{readRange(field["obstacleHeights"], 1, 4)};
  if (const auto gaps = field.find("gaps")) {
    hills.gaps = readRange(*gaps, 0, 16);
    hills.gapWidths = readRange(field["gapWidths"], 1, 3);
  }
  return hills;
}

void readMeanCounts(const Game& game, const Field& section, int version, Recipe& recipe) {
  const auto read = [&](int tile, const Field& mean) {
    recipe.meanCounts[tile] = mean.number(0, game.rows * game.columns);
  };
  if (version == 1) {
    const std::vector<Field> tiles = section["tiles"].items();
    for (int tile = 0; tile < game.tileCount(); ++tile) {
      if (const auto mean = tiles[tile].find("meanCount")) read(tile, *mean);
    }
  } else if (const auto means = section.find("meanCounts")) {
    means->allowOnly(join(game.alphabet().symbols, " "));
    for (const auto& [symbol, mean] : means->members()) read(game.indexOf(symbol[0]), mean);
  }
}

SearchSettings readSearch(const Game& game, const Field& field) {
  field.allowOnly("ranges limits examples");
  SearchSettings search{.examples = field.flag("examples")};
  if (const auto ranges = field.find("ranges")) {
    search.ranges = readLimits(game, *ranges);
    for (const Limit& range : search.ranges) {
      if (std::isinf(range.most))
        (*ranges)[game.measures[range.measure].name].refuse("a range needs a \"most\"");
    }
  }
  if (const auto limits = field.find("limits")) search.limits = readLimits(game, *limits);
  return search;
}

}  // namespace

std::vector<int> readClasses(const Field& field, std::size_t least) {
  std::vector<int> classes;
  for (const Field& item : field.items(least, 16))
    classes.push_back(item.integer(classes.empty() ? 0 : classes.back() + 1, 64));
  return classes;
}

LstmShape readLstmShape(const Field& field, bool usuallyTall) {
  field.allowOnly("memory head tall");
  return {field["memory"].integer(4, 512), field["head"].integer(4, 512),
          field.find("tall") ? field.flag("tall") : usuallyTall};
}

PlannerShape readPlannerShape(const Field& field) {
  field.allowOnly("embedding hidden layers packing");
  PlannerShape shape{field["embedding"].integer(4, 512), field["hidden"].integer(4, 512)};
  if (const auto layers = field.find("layers")) shape.layers = layers->integer(1, 4);
  if (const auto packing = field.find("packing")) shape.packing = packing->integer(1, 256);
  return shape;
}

std::vector<int> readMeasureNames(const Game& game, const Field& field) {
  std::vector<int> measures;
  for (const Field& item : field.items(1, kMostTargets)) {
    const int measure = game.findMeasure(item.string()).value_or(-1);
    if (measure < 0) item.refuse('\'', item.string(), "' is not one of the game's measures");
    if (std::ranges::count(measures, measure) > 0) item.refuse("repeats a measure");
    measures.push_back(measure);
  }
  return measures;
}

Recipe readRecipe(const Game& game, const Field& root, int version) {
  Recipe recipe{.targets = {game.featureIndex, game.findMeasure("path").value_or(0)}};
  // Version 1 had these keys among the rules.
  const std::optional<Field> found = version == 1 ? root : root.find("recipe");
  if (!found) return recipe;
  const Field& section = *found;
  if (version > 1) section.allowOnly("classes patterns meanCounts hills lstm search targets planner");
  if (const auto targets = section.find("targets")) recipe.targets = readMeasureNames(game, *targets);
  if (const auto planner = section.find("planner")) recipe.planner = readPlannerShape(*planner);
  if (const auto search = section.find("search")) {
    recipe.search = readSearch(game, *search);
    if (!section.find("classes") && !section.find("patterns") && !section.find("hills")) return recipe;
  }
  if (!game.win.reach)
    section.refuse("a corpus is laid out from a start to a goal, and this game has no goal");
  if (game.feature().tiles.size() > 1)
    section.refuse("its classes count one kind of tile, but the first count among the measures, '",
                   game.feature().name, "', has several");
  recipe.classes = readClasses((version == 1 ? root["feature"] : section)["classes"], 1);
  if (const auto hills = section.find("hills")) {
    recipe.hills = readHills(game, *hills);
  } else {
    const Field patterns = section["patterns"];
    patterns.allowOnly("rule keepRows");
    recipe.windows = patterns["rule"].choice({"pairs", "3x3"}) == 1;
    recipe.keepRows = patterns.flag("keepRows");
  }
  readMeanCounts(game, section, version, recipe);
  recipe.lstm.tall = game.rows > kMostRowsOfLowGame;
  if (const auto lstm = section.find("lstm")) recipe.lstm = readLstmShape(*lstm, recipe.lstm.tall);
  return recipe;
}

}  // namespace tw
