#include "shared/judge/measures.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "shared/definition/sections.hpp"

namespace tw {
namespace {

constexpr std::size_t kMostMeasures = 32;
constexpr double kToleranceOfShare = 0.02;
constexpr std::array kReserved{"index", "playable", "features", "reason", "file", "explanation"};

const MeasureKind* findKind(std::string_view name) {
  const auto found = std::ranges::find(measureKinds(), name, &MeasureKind::name);
  return found == measureKinds().end() ? nullptr : &*found;
}

std::string namesIn(const auto& all) {
  std::vector<std::string_view> names;
  for (const auto& each : all) names.push_back(each.name);
  return join(names, " ");
}

Measure measureOfKind(const std::string& kind) {
  Measure measure{kind, findKind(kind)};
  if (measure.kind != nullptr && !measure.isWhole()) measure.tolerance = kToleranceOfShare;
  return measure;
}

Level readPattern(const Game& game, const Field& field) {
  Level pattern;
  for (const Field& item : field.items(1, game.rows)) {
    const std::string row = item.symbols();
    if (pattern.rows++ == 0) pattern.columns = static_cast<int>(row.size());
    if (row.empty() || std::ssize(row) != pattern.columns || pattern.columns > game.columns)
      item.refuse("rows must be equally long, and fit in a level");
    readTileSet(game, item);
    pattern.tiles += row;
  }
  return pattern;
}

Measure readMeasure(const Game& game, const Field& item) {
  const Field kindField = item.json().is_string() ? item : item["kind"];
  const std::string kind = kindField.string();
  Measure measure = measureOfKind(kind);
  if (measure.kind == nullptr) {
    const std::string known = namesIn(measureKinds());
    kindField.refuse('\'', kind, "' is not a kind of measure (", known, ')', suggestion(kind, known));
  }
  if (kind == "difficulty" &&
      (game.inTurns || !game.hasGravity() || game.win != WinConditions{.reach = true} ||
       (game.is.ladder | game.is.rope) != 0))
    kindField.refuse("the clumsy player runs and jumps to a goal in real time, and cannot play this game");
  const std::string_view keys = measure.kind->keys;
  if (item.json().is_string() && keys.empty()) return measure;
  item.allowOnly(text("kind name tolerance ", keys));
  if (const auto tolerance = item.find("tolerance"))
    measure.tolerance = measure.isWhole() ? tolerance->integer(0, 1000) : tolerance->number(0, 1);
  if (item.find("name") || !keys.empty()) measure.name = item["name"].string();
  const auto takes = [&](std::string_view key) { return keys.find(key) != std::string_view::npos; };
  if (takes("tiles")) {
    measure.tiles = game.symbolsOf(readTileSet(game, item["tiles"]));
    if (measure.tiles.empty()) item["tiles"].refuse("names no tile");
    measure.pattern = Level::filled(1, 1, measure.tiles.front());
    measure.noun = game.tile(measure.tiles.front()).name;
  }
  if (takes("pattern")) measure.pattern = readPattern(game, item["pattern"]);
  if (takes("noun") && (item.find("noun") || measure.noun.empty())) measure.noun = item["noun"].string();
  if (takes("from"))
    std::tie(measure.from, measure.to) =
        std::pair(readSymbol(game, item["from"]), readSymbol(game, item["to"]));
  return measure;
}

/// A noun's plural as a name, or "features" if it makes none that is free.
std::string nameFor(std::string_view noun) {
  std::string name = lowerCase(plural(noun));
  std::ranges::replace(name, ' ', '-');
  return isOwnName(name) && findKind(name) == nullptr ? name : "features";
}

/// Version 1 counted one pattern, and every game had the same four other measures.
void migrateFeature(Game& game, const Field& feature) {
  feature.allowOnly("name pattern classes");
  const std::string noun = feature["name"].string();
  game.measures.push_back({.name = nameFor(noun),
                           .kind = findKind("pattern"),
                           .noun = noun,
                           .pattern = readPattern(game, feature["pattern"])});
  for (const char* kind : {"path", "density", "linearity", "leniency"})
    game.measures.push_back(measureOfKind(kind));
}

void readVariety(const Field& field, Variety& variety) {
  field.allowOnly("tiles solution spelling");
  if (const auto tiles = field.find("tiles")) variety.tiles = tiles->number(0, 1);
  if (const auto solution = field.find("solution")) variety.solution = solution->number(0, 1);
  if (const auto spelling = field.find("spelling"))
    variety.spelling = static_cast<Variety::Spelling>(spelling->choice({"steps", "turns", "places"}));
}

Limit readLimit(int measure, const Field& field) {
  if (!field.json().is_object())
    return {measure, field.number(0, kLargestValue), field.number(0, kLargestValue)};
  field.allowOnly("least most");
  const double least = field.find("least") ? field["least"].number(0, kLargestValue) : 0;
  return {measure, least, field.find("most") ? field["most"].number(least, kLargestValue) : HUGE_VAL};
}

}  // namespace

std::vector<Limit> readLimits(const Game& game, const Field& field) {
  field.allowOnly(namesIn(game.measures));
  std::vector<Limit> limits;
  for (const auto& [name, limit] : field.members())
    limits.push_back(readLimit(game.findMeasure(name).value_or(0), limit));
  return limits;
}

void readMeasures(Game& game, const Field& root, int version) {
  if (version == 1) return migrateFeature(game, root["feature"]);
  std::vector<Measure>& measures = game.measures;
  const auto isTaken = [&](std::string_view name) {
    return std::ranges::count(measures, name, &Measure::name) > 0;
  };
  const auto list = root.find("measures");
  for (const Field& item : list ? list->items(0, kMostMeasures) : std::vector<Field>()) {
    Measure measure = readMeasure(game, item);
    if (!isOwnName(measure.name)) item.refuse("a name must be lower-case letters, digits and hyphens");
    if (std::ranges::count(kReserved, measure.name) > 0)
      item.refuse('\'', measure.name, "' is a column of every game's tables; choose another name");
    if (isTaken(measure.name)) item.refuse("repeats the name ", measure.name);
    measures.push_back(std::move(measure));
  }
  // Every game can be plotted and sorted by these two, and has something to count.
  for (const char* kind : {"path", "density"}) {
    if (!isTaken(kind)) measures.push_back(measureOfKind(kind));
  }
  const auto countsTiles = [](const Measure& measure) { return measure.pattern.size() > 0; };
  if (std::ranges::none_of(measures, countsTiles)) {
    const Tile& tile = game.tiles[1];
    measures.push_back({nameFor(tile.name), findKind("count"), tile.name, text(tile.symbol),
                        Level::filled(1, 1, tile.symbol)});
  }
  game.featureIndex = static_cast<int>(std::ranges::find_if(measures, countsTiles) - measures.begin());
  if (const auto limits = root.find("limits")) game.limits = readLimits(game, *limits);
  if (const auto variety = root.find("variety")) readVariety(*variety, game.variety);
}

}  // namespace tw
