// A model is one ONNX file. Its metadata holds its card and its game, so it needs no other file.
#pragma once

#include "shared/judge/scores.hpp"

namespace tw {

constexpr std::size_t kMaxModelBytes = 64 << 20;
constexpr std::string_view kCardKey = "tilewright.card";
constexpr std::string_view kGameKey = "tilewright.game";

enum class Family : std::uint8_t { kVanilla, kCgan, kRumi, kLstm, kAgent };
constexpr std::array<std::string_view, 5> kFamilyNames{"vanilla", "cgan", "rumi", "lstm", "agent"};

/// What one call of a network makes.
enum class Output : std::uint8_t { kLevel, kColumn, kRow, kAction };

constexpr int kTextMemory = 96;  // of the LSTM that writes rows
constexpr int kLatentSize = 32;

/// A network's input or output: float32, with one row of `width` values for each level in a batch.
struct Port {
  std::string name;
  int width = 0;

  bool operator==(const Port&) const = default;
};

struct Card {
  Family family = Family::kLstm;
  std::string recipe;  // a GAN's "paper" or "tuned"; an LSTM's "paper" or its negatives; an agent's levels
  std::optional<int> features;  // the one count that a GAN was trained to make
  std::string corpusHash;
  std::uint32_t seed = 0;
  int steps = 0;
  PairRules pairs;  // of the training corpus, so that "usable" can be told without it
  std::optional<Scores> scores;

  Output output() const;
  bool isGan() const { return output() == Output::kLevel; }
  /// "lstm", "lstm-paper", "rumi-tuned-any", "agent-mix-1".
  std::string id() const;
};

struct Model {
  Game game;
  Card card;

  std::vector<Port> inputs() const;
  std::vector<Port> outputs() const;
};

Family readFamily(const Field& field);

std::string cardText(const Model& model);
/// A META line with the card's corpus hash and pairs, so that `score` knows what to measure samples against.
std::string corpusLine(const Model& model);
/// A card that has only those two, from the JSON of that line.
Card parseCorpusNote(const Game& game, std::string_view json, std::string_view source);
/// Reads the card and the game out of an ONNX file.
Model readModel(std::string_view onnx, std::string_view source);

}  // namespace tw
