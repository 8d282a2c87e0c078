#include "shared/model/model.hpp"

#include <nlohmann/json.hpp>

#include "shared/base/error.hpp"
#include "shared/model/draft.hpp"
#include "shared/model/onnx_metadata.hpp"
#include "shared/sim/camera.hpp"
#include "shared/sim/episode.hpp"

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

Json portsJson(std::span<const Port> ports) {
  Json json;
  for (const Port& port : ports) json[port.name] = port.width;
  return json;
}

}  // namespace

Output Card::output() const {
  if (family == Family::kAgent) return Output::kAction;
  if (family != Family::kLstm) return Output::kLevel;
  return recipe == "paper" ? Output::kRow : Output::kColumn;
}

std::string Card::id() const {
  if (family == Family::kLstm) return output() == Output::kRow ? "lstm-paper" : "lstm";
  if (family == Family::kAgent) return text("agent-", recipe, '-', seed);
  return text(kFamilyNames[static_cast<int>(family)], '-', recipe, '-', features ? text(*features) : "any");
}

std::vector<Port> Model::inputs() const {
  if (card.output() == Output::kAction) return {{"camera", kCameraPixels}};
  if (card.output() == Output::kRow) {
    return {{"row", game.rows},
            {"last_tile", game.tileCount()},
            {"noise", game.columns * game.tileCount()},
            {"hidden", kTextMemory},
            {"cell", kTextMemory}};
  }
  if (card.output() == Output::kColumn) {
    return {{"summary", Draft::summaryWidth(game)},
            {"sight", game.rows * Draft::sightWidth(game)},
            {"noise", game.rows * game.tileCount()},
            {"hidden", game.lstm.memory},
            {"cell", game.lstm.memory}};
  }
  std::vector<Port> ports{{"noise", kLatentSize}};
  if (card.family == Family::kCgan) ports.push_back({"label", static_cast<int>(game.classes.size()) + 1});
  return ports;
}

std::vector<Port> Model::outputs() const {
  if (card.isGan()) return {{"tiles", game.rows * game.columns}};
  if (card.output() == Output::kAction) return {{"probabilities", kActions}};
  if (card.output() == Output::kRow)
    return {{"tiles", game.columns}, {"next_hidden", kTextMemory}, {"next_cell", kTextMemory}};
  return {{"tiles", game.rows}, {"next_hidden", game.lstm.memory}, {"next_cell", game.lstm.memory}};
}

Family readFamily(const Field& field) {
  return static_cast<Family>(field.choice({"vanilla", "cgan", "rumi", "lstm", "agent"}));
}

std::string cardText(const Model& model) {
  const auto& [game, card] = model;
  return Json{{"format", "tilewright-card"},
              {"version", kCardVersion},
              {"id", card.id()},
              {"game", game.name},
              {"family", kFamilyNames[static_cast<int>(card.family)]},
              {"recipe", card.recipe},
              {"features", card.features ? Json(*card.features) : Json()},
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
  Model model{.game = parseGame(metadata.at(kGameKey), text(source, " (game)"))};
  Card& card = model.card;
  card.family = readFamily(root["family"]);
  card.recipe = root["recipe"].string();
  if (const auto features = root.find("features")) card.features = features->integer(0, 64);
  card.corpusHash = root["corpusHash"].string();
  card.seed = static_cast<std::uint32_t>(root["seed"].number(0, UINT32_MAX));
  card.steps = root["steps"].integer(0, INT32_MAX);
  card.pairs = parsePairRules(model.game, root["pairs"]);
  if (const auto scores = root.find("scores"))
    card.scores = parseScores(*scores, root["version"].integer(1, kCardVersion));
  if (root["inputs"].json() != portsJson(model.inputs()))
    root["inputs"].refuse("do not fit the model's game");
  return model;
}

}  // namespace tw
