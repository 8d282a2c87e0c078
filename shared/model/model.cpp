#include "shared/model/model.hpp"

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
  const auto [targets, widths, inpainting, latent, playing] = model.card.can();
  return {{"targets", targets ? Json::array({model.game.feature().name}) : Json::array()},
          {"widths", widths},
          {"inpainting", inpainting},
          {"latent", latent},
          {"playing", playing}};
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
      {"inputs", portsJson(model.inputs())},
      {"outputs", portsJson(model.outputs())},
      {"corpusHash", card.corpusHash},
      {"seed", card.seed},
      {"steps", card.steps},
      {"pairs", pairsJson(game, card.pairs)},
      {"scores", card.scores ? toJson(*card.scores) : Json()}}
      .dump(2);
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

Model readModel(std::string_view onnx, std::string_view source) {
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
  if (const auto classes = root.find("classes"))
    card.classes = readClasses(*classes, card.can().playing ? 0 : 1);
  if (const auto lstm = root.find("lstm")) card.lstm = readLstmShape(*lstm, false);
  if (!card.can().playing && (card.classes.empty() || !model.game.win.reach))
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
