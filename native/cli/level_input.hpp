// The levels that a command is given, and the options that say how to read other people's.
#pragma once

#include "native/cli/command.hpp"
#include "native/io/level_files.hpp"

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
  void forEach(const Game& game, const SampleReceiver& receive) const;
  std::vector<Sample> load(const Game& game, std::vector<Origin>* origins = nullptr) const;

  /// A META line that names a level's file, for output that may mix those of several; otherwise nothing.
  std::string sourceLine(const Origin& origin) const;
};

}  // namespace tw
