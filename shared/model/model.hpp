// A model is one ONNX file. Its metadata holds its card and its game, so it needs no other file.
#pragma once

#include "shared/definition/game_file.hpp"
#include "shared/model/card.hpp"

namespace tw {

constexpr std::size_t kMaxModelBytes = 64 << 20;
constexpr std::string_view kCardKey = "tilewright.card";
constexpr std::string_view kGameKey = "tilewright.game";

constexpr int kTextMemory = 96;  // of the LSTM that writes rows
constexpr int kLatentSize = 32;

/// A network's input or output: float32, with one row of `width` values for each level in a batch.
struct Port {
  std::string name;
  int width = 0;

  bool operator==(const Port&) const = default;
};

struct Model {
  Game game;
  Card card;

  std::vector<Port> inputs() const;
  std::vector<Port> outputs() const;
};

/// A model that is yet to be trained, with the classes and the network of the game's recipe.
Model untrainedModel(const Definition& definition, Card card);

std::string cardText(const Model& model);
/// The scores on its card, as plain text.
std::string report(const Model& model);
/// A META line with the card's corpus hash and pairs, so that `score` knows what to measure samples against.
std::string corpusLine(const Model& model);
/// A card that has only those two, from the JSON of that line.
Card parseCorpusNote(const Game& game, std::string_view json, std::string_view source);
/// Search has no network. This stands in for its file: the game, and the examples whose look it keeps.
std::string searchDocument(std::string_view gameDocument, std::string_view exampleText);

/// Reads the card and the game out of an ONNX file, or of that.
Model readModel(std::string_view onnx, std::string_view source);

}  // namespace tw
