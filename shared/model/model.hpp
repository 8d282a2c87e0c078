// A model is one ONNX file. Its metadata holds its card and its game, so it needs no other file.
#pragma once

#include "shared/judge/scores.hpp"

namespace tw {

constexpr std::size_t kMaxModelBytes = 64 << 20;
constexpr std::string_view kCardKey = "tilewright.card";
constexpr std::string_view kGameKey = "tilewright.game";

enum class Family : std::uint8_t { kVanilla, kCgan, kRumi, kLstm };
constexpr std::array<std::string_view, 4> kFamilyNames{"vanilla", "cgan", "rumi", "lstm"};

constexpr int kLatentSize = 32;

/// A network's input or output: float32, with one row of `width` values for each level in a batch.
struct Port {
  std::string name;
  int width = 0;

  bool operator==(const Port&) const = default;
};

struct Card {
  Family family = Family::kLstm;
  std::string recipe;           // a GAN's "paper" or "tuned"; an LSTM's source of negatives
  std::optional<int> features;  // the one count that a GAN was trained to make
  std::string corpusHash;
  std::uint32_t seed = 0;
  int steps = 0;
  PairRules pairs;  // of the training corpus, so that "usable" can be told without it
  std::optional<Scores> scores;

  /// "lstm", "rumi-tuned-any".
  std::string id() const;
};

struct Model {
  Game game;
  Card card;

  std::vector<Port> inputs() const;
  std::vector<Port> outputs() const;
};

std::string cardText(const Model& model);
/// Reads the card and the game out of an ONNX file.
Model readModel(std::string_view onnx, std::string_view source);

}  // namespace tw
