// What `make` was last told for a game, kept in its folder so that a plain `make` does the same again.
#pragma once

#include "native/cli/level_input.hpp"
#include "native/io/library.hpp"

namespace tw {

constexpr Range kPerClassRange{2, 100000};
constexpr Range kStepsRange{1, 1000000000};

struct MakeSettings {
  LevelInput input;        // with no files, the game's example is used
  bool synthetic = false;  // whether a class with few of those levels is filled up with made ones
  int perClass = 2000;
  int steps = 3000;
  std::uint32_t seed = 1;

  /// Those in the folder's make.json. Without one, the steps and seed of its model, or else the defaults.
  static MakeSettings of(const GameFolder& folder);
  void save(const GameFolder& folder) const;
  /// As options of a command line.
  std::string describe() const;
};

Path settingsFileOf(const GameFolder& folder);
Path modelFileOf(const GameFolder& folder);
/// Nothing if the folder has no model, or a file in its place that is none.
std::optional<ModelFile> modelOf(const GameFolder& folder);

}  // namespace tw
