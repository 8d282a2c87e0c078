#include "shared/model/model.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "shared/base/error.hpp"
#include "shared/definition/sections.hpp"
#include "shared/model/onnx_metadata.hpp"

namespace tw {
namespace {

constexpr int kCardVersion = 2;

Json pairsJson(const Game& game, const std::array<TileSet, kMaxTiles>& follows) {
  Json json = Json::object();
  for (const Tile& first : game.tiles) {
    std::string symbols;
    for (const Tile& second : game.tiles) {
      if ((follows[game.indexOf(first.symbol)] & game.setOf(second.symbol)) != 0) symbols += second.symbol;
    }
    json[text(first.symbol)] = symbols;
  }
  return json;
}

std::array<TileSet, kMaxTiles> parsePairs(const Game& game, const Field& field) {
  std::array<TileSet, kMaxTiles> follows{};
  for (const Tile& first : game.tiles) {
    for (const char second : field[text(first.symbol)].string()) {
      follows[game.indexOf(first.symbol)] |= game.setOf(second);
    }
  }
  return follows;
}

Json pairsJson(const Game& game, const PairRules& pairs) {
  return {{"rightOf", pairsJson(game, pairs.rightOf)}, {"below", pairsJson(game, pairs.below)}};
}

PairRules parsePairRules(const Game& game, const Field& field) {
  return {parsePairs(game, field["rightOf"]), parsePairs(game, field["below"])};
}

Json abilitiesJson(const Model& model) {
  const auto [targets, measures, heights, widths, inpainting, latent, playing] = model.card.can();
  Json names = Json::array();
  for (const int measure :
       measures ? model.card.targets : std::vector(targets ? 1 : 0, model.game.featureIndex))
    names.push_back(model.game.measures[measure].name);
  return {{"targets", names},         {"widths", widths}, {"heights", heights && model.game.isClimb()},
          {"inpainting", inpainting}, {"latent", latent}, {"playing", playing}};
}

/// The values are one line of text, since JSON would give each a line of its own.
Json plannerJson(const Card& card) {
  if (card.output() != Output::kChoice) return {};
  std::vector<std::string> values;
  for (const float value : card.corpusValues)
    values.push_back(fixed(value, value == std::floor(value) ? 0 : 2));
  const auto [embedding, hidden, layers, packing] = card.planner;
  return {{"shape", {{"embedding", embedding}, {"hidden", hidden}, {"layers", layers}, {"packing", packing}}},
          {"corpusValues", join(values, " ")},
          {"windows", card.windows},
          {"onRequest", card.onRequest ? toJson(*card.onRequest) : Json()}};
}

void readPlanner(const Field& root, Model& model) {
  Card& card = model.card;
  const Field planner = root["planner"];
  card.planner = readPlannerShape(planner["shape"]);
  card.windows = planner["windows"].symbols();
  card.facts = root["inputs"]["facts"].integer(1, 1000);
  card.options = root["inputs"]["noise"].integer(1, 1000);
  card.targets = readMeasureNames(model.game, root["can"]["targets"]);
  const std::string values = planner["corpusValues"].string();
  for (const std::string_view word : split(values, ' ')) {
    const float value = std::strtof(std::string(word).c_str(), nullptr);
    if (std::isnan(value) || value < 0 || value > kMaxRows * kMaxColumns)
      planner["corpusValues"].refuse("holds a value that no measure can have");
    card.corpusValues.push_back(value);
  }
  if (card.corpusValues.empty() || card.corpusValues.size() % card.targets.size() != 0)
    planner["corpusValues"].refuse("must hold a value of each target for each level");
  if (const auto scores = planner.find("onRequest")) card.onRequest = parseScores(*scores, kCardVersion);
}

constexpr std::string_view kSearchHead = R"({"format":"tilewright-search")";

Model readSearch(std::string_view document, std::string_view source) {
  const Field root = Field::parse(document, source, "search", 1);
  const Definition definition = parseDefinition(root["game"].string(), source);
  if (!definition.recipe.search)
    refuse(definition.game.title, R"( has no "search" in the "recipe" of its game.json)");
  Model model = untrainedModel(definition, {.family = Family::kSearch, .pairs = anyPairs()});
  if (model.card.search.examples)
    model.card.examples = readLevels(root["examples"].string(), model.game.alphabet(), source);
  return model;
}

Json portsJson(std::span<const Port> ports) {
  Json json;
  for (const Port& port : ports) json[port.name] = port.width;
  return json;
}

}  // namespace

Model untrainedModel(const Definition& definition, Card card) {
  card.classes = definition.recipe.classes;
  card.lstm = definition.recipe.lstm;
  card.planner = definition.recipe.planner;
  card.targets = definition.recipe.targets;
  card.search = definition.recipe.search.value_or(SearchSettings());
  return {definition.game, std::move(card)};
}

std::string cardText(const Model& model) {
  const auto& [game, card] = model;
  return Json{
      {"format", "tilewright-card"},
      {"version", kCardVersion},
      {"id", card.id()},
      {"game", game.name},
      {"family", nameOf(card.family)},
      {"recipe", card.recipe},
      {"features", card.features ? Json(*card.features) : Json()},
      {"can", abilitiesJson(model)},
      {"classes", card.classes},
      {"lstm", card.output() != Output::kColumn
                   ? Json()
                   : Json{{"memory", card.lstm.memory}, {"head", card.lstm.head}, {"tall", card.lstm.tall}}},
      {"planner", plannerJson(card)},
      {"inputs", portsJson(model.inputs())},
      {"outputs", portsJson(model.outputs())},
      {"corpusHash", card.corpusHash},
      {"seed", card.seed},
      {"steps", card.steps},
      {"pairs", pairsJson(game, card.pairs)},
      {"scores", card.scores ? toJson(*card.scores) : Json()}}
      .dump(2);
}

std::string report(const Model& model) {
  const auto& [game, card] = model;
  std::string words = report(card.scores.value_or(Scores()));
  if (!card.onRequest) return words;
  std::vector<std::string> names;
  for (const int measure : card.targets) names.push_back(game.measures[measure].name);
  words += text("\nWith random requests for ", listed(names, "and"), ":\nUsable and on target ",
                describe(card.onRequest->rates.usable), "; spread ", describeSpread(*card.onRequest), ".\n");
  return words + toAlignedText(describeReasons(*card.onRequest));
}

std::string corpusLine(const Model& model) {
  const Json note{{"type", "corpus"},
                  {"hash", model.card.corpusHash},
                  {"pairs", pairsJson(model.game, model.card.pairs)}};
  return text("META ", note.dump(), '\n');
}

Card parseCorpusNote(const Game& game, std::string_view json, std::string_view source) {
  const Field note = Field::parse(json, source);
  return {.corpusHash = note["hash"].string(), .pairs = parsePairRules(game, note["pairs"])};
}

std::string searchDocument(std::string_view gameDocument, std::string_view exampleText) {
  return text(kSearchHead, R"(,"version":1,"game":)", jsonString(gameDocument), R"(,"examples":)",
              jsonString(exampleText), '}');
}

Model readModel(std::string_view onnx, std::string_view source) {
  if (onnx.starts_with(kSearchHead)) return readSearch(onnx, source);
  if (onnx.size() > kMaxModelBytes) refuse(source, ": is larger than the limit of 64 MB for a model");
  const auto metadata = readOnnxMetadata(onnx, source);
  if (!metadata.contains(kCardKey) || !metadata.contains(kGameKey)) {
    refuse(source, ": has no Tilewright card; only models written by `tilewright train` can be used");
  }
  const Field root = Field::parse(metadata.at(kCardKey), text(source, " (card)"), "card", kCardVersion);
  // An older card leaves its classes and its network to the recipe in its game.
  Model model =
      untrainedModel(parseDefinition(metadata.at(kGameKey), text(source, " (game)")), readIdentity(root));
  Card& card = model.card;
  const bool inClasses = !card.can().playing && !card.can().measures;
  if (card.family == Family::kSearch) root["family"].refuse("has no network, and so no ONNX file");
  if (card.family == Family::kPlanner) readPlanner(root, model);
  if (const auto classes = root.find("classes")) card.classes = readClasses(*classes, inClasses ? 1 : 0);
  if (const auto lstm = root.find("lstm")) card.lstm = readLstmShape(*lstm, false);
  if (inClasses && (card.classes.empty() || !model.game.win.reach))
    root.refuse("is a generator's, but its game has no recipe");
  card.corpusHash = root["corpusHash"].string();
  card.steps = root["steps"].integer(0, INT32_MAX);
  card.pairs = parsePairRules(model.game, root["pairs"]);
  if (const auto scores = root.find("scores"))
    card.scores = parseScores(*scores, root["version"].integer(1, kCardVersion));
  if (root["inputs"].json() != portsJson(model.inputs()))
    root["inputs"].refuse("do not fit the model's game");
  return model;
}

}  // namespace tw
