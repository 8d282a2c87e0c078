// A number that a game names, such as its count of pipes. judge/measures.cpp has the kinds.
#pragma once

#include <optional>

#include "shared/game/moves.hpp"

namespace tw {

struct Game;
struct Measure;

/// What is measured.
struct Subject {
  const Game& game;
  const Level& level;
  std::span<const Move> solution;
};

struct MeasureKind {
  enum class Of : std::uint8_t { kLevel, kSolution };
  enum class Values : std::uint8_t { kWhole, kShare };  // a share is from 0 to 1

  std::string_view name;
  std::optional<double> (*take)(const Subject& subject, const Measure& measure);
  Of of;
  Values values;
  std::string_view meaning;
  std::string_view noun = {};  // one of what it counts, if that is always the same
  std::string_view keys = {};  // that it takes in game.json, apart from "kind" and "name"
};

struct Measure {
  std::string name;
  const MeasureKind* kind = nullptr;
  std::string noun;  // one of what it counts, if it counts tiles
  std::string tiles;
  Level pattern;  // for a count of single tiles, the first of them
  char from = 0;  // the ends of a leg
  char to = 0;
  double tolerance = 0;  // how far a level may be from a value that was asked for

  bool isWhole() const { return kind->values == MeasureKind::Values::kWhole; }
  bool needsSolution() const { return kind->of == MeasureKind::Of::kSolution; }
  /// "path cost", "longest path".
  std::string label() const;
  /// "2 pipes", "longest path 40", "density 0.25".
  std::string describe(double value) const;
  bool operator==(const Measure&) const = default;
};

/// No value or limit of a measure is larger.
constexpr double kLargestValue = 1e9;

/// A value for each of Game::measures. A level with no solution lacks those of one.
using Measurements = std::vector<std::optional<double>>;

/// The values that a measure may have.
struct Limit {
  int measure = 0;  // among Game::measures
  double least = 0;
  double most = 0;  // infinity for none

  bool operator==(const Limit&) const = default;
};

/// What a level is asked to be: at most one limit for each measure.
using Targets = std::vector<Limit>;

}  // namespace tw
