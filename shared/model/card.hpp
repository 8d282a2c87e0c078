// What a model says about itself.
#pragma once

#include "shared/corpus/recipe.hpp"
#include "shared/score/scores.hpp"

namespace tw {

enum class Family : std::uint8_t { kVanilla, kCgan, kRumi, kLstm, kAgent, kPlanner, kSearch };

/// What one call of a network makes.
enum class Output : std::uint8_t { kLevel, kColumn, kRow, kAction, kChoice, kNothing };

/// What can be asked of a model, beyond a seed and a temperature.
struct Abilities {
  bool targets = false;     // any of its classes' counts
  bool measures = false;    // values of other measures, which it aims for
  bool heights = false;     // levels that grow upwards
  bool widths = false;      // levels of any width
  bool inpainting = false;  // levels that keep given tiles
  bool latent = false;      // the level of a given latent vector
  bool playing = false;     // it plays levels, and makes none
};

struct Card {
  Family family = Family::kLstm;
  std::string recipe;  // a GAN's "paper" or "tuned"; an LSTM's "paper"; its or a planner's negatives; an
                       // agent's levels
  std::optional<int> features;  // the one count that a GAN was trained to make
  std::string corpusHash;
  std::uint32_t seed = 0;
  int steps = 0;
  PairRules pairs;  // of the training corpus, so that "usable" can be told without it
  std::optional<Scores> scores;
  std::vector<int> classes;  // the feature counts of that corpus
  LstmShape lstm;

  // A planner's
  PlannerShape planner;
  int facts = 0;                    // that it is told for a choice
  int options = 0;                  // the most that a choice has
  std::vector<int> targets;         // the measures that it is told
  std::vector<float> corpusValues;  // theirs in some of its corpus's levels, level by level
  std::string windows;              // of its corpus; see planner/windows.hpp
  std::optional<Scores> onRequest;  // of samples that each had a random request

  SearchSettings search;        // of its game's recipe
  std::vector<Level> examples;  // whose look search keeps

  /// These follow from its row in family.cpp.
  Output output() const;
  Abilities can() const;
  bool isGan() const { return output() == Output::kLevel; }
  /// Whether it was trained as in its paper, and so makes few usable levels.
  bool followsPaper() const { return recipe == "paper"; }
  bool choosesNegatives() const { return output() == Output::kColumn || output() == Output::kChoice; }
  /// "lstm", "lstm-paper", "rumi-tuned-any", "agent-mix-1". Only a name: no code reads anything out of it.
  std::string id() const;
  /// "LSTM", "Rumi-GAN, tuned, 2 pipes", "Trained on mix, seed 1".
  std::string label(const Game& game) const;
};

/// "vanilla", "cgan", "rumi", "lstm", "agent", "planner" and "search", in the order of Family.
std::vector<std::string> familyNames();
std::string_view nameOf(Family family);
Family readFamily(const Field& field);

/// The part of a card that says which model it is: its family, recipe, count and seed.
Card readIdentity(const Field& card);

}  // namespace tw
