// The levels that a command is given, and the options that say how to read other people's.
#pragma once

#include "native/cli/command.hpp"

namespace tw {

struct LevelInput {
  std::vector<Path> files;
  Path legend;
  bool placeMarks = false;

  /// `others`, followed by the options for these three. The files are positional unless `flag` is given.
  std::vector<Option> options(std::vector<Option> others, const std::string& flag = "files");

  /// The game's tiles and the legend's. Says on standard error what the legend changes.
  Alphabet alphabet(const Game& game) const;
  /// Both place missing starts and goals if asked to, and otherwise say that they could.
  void forEach(const Game& game, const LevelReader::Receiver& receive) const;
  std::vector<Sample> load(const Game& game) const;
};

}  // namespace tw
