#pragma once

#include <map>

#include "shared/game/game.hpp"

namespace tw {

/// The visitor's starred and edited levels, kept as level text in the browser's storage.
class Shelf {
 public:
  static constexpr std::string_view kStarred = "starred";
  static constexpr std::string_view kEdited = "edited";

  /// The newest first.
  const std::string& levels(std::string_view list, const Game& game);
  bool holds(std::string_view list, const Game& game, const Level& level);
  /// Takes one level off a list and puts another on; either may be null. False if it could not be stored.
  bool exchange(std::string_view list, const Game& game, const Level* out, const Level* in);

 private:
  std::map<std::string, std::string> lists_;
};

}  // namespace tw
