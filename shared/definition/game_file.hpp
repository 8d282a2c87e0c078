// Reads game.json; docs/rules.md describes its keys.
#pragma once

#include "shared/corpus/recipe.hpp"

namespace tw {

constexpr int kGameVersion = 2;

struct Definition {
  Game game;
  Recipe recipe;
  /// Version 1 had this here, and it holds for art that does not give its own.
  int rowsInView = kMaxRows;

  /// Refuses a game that has none.
  const Recipe& needRecipe() const;
};

Definition parseDefinition(std::string_view document, std::string_view source);

inline Game parseGame(std::string_view document, std::string_view source) {
  return parseDefinition(document, source).game;
}

}  // namespace tw
