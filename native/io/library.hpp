// Games and models on disk.
#pragma once

#include "native/io/corpus_files.hpp"
#include "native/io/level_files.hpp"
#include "shared/model/model.hpp"
#include "shared/render/art.hpp"

namespace tw {

constexpr std::size_t kMaxDocumentBytes = 8 << 20;

/// The built-in games, models and results.
Path assetsFolder();

std::vector<std::string> builtInGames();

struct GameFolder : Definition {
  Path path;
  std::string document;  // game.json, as it is written into models

  /// Opens a built-in game by name, or a folder.
  explicit GameFolder(const std::string& nameOrFolder);

  Path example() const { return path / "example.lvl"; }
  /// The text of art.json or, in its place, of what sprites.png amounts to. Empty if there is neither.
  std::string artDocument() const;
  Art art() const;
  /// What stands in for the file of its search.
  std::string searchDocument() const;
  /// The playable levels of the corpus in `folder` or, with none, of the one that comes with the game.
  std::vector<Level> playableCorpus(const Path& folder) const;
  bool hasCorpus() const { return std::filesystem::exists(path / "corpus.lvl.gz"); }
  Reference referenceOf(std::vector<Level> playable) const {
    return {game, std::move(playable), recipe.windows};
  }
};

struct ModelFile {
  std::string name;
  std::string bytes;
  Model model;

  /// Opens a file, or a built-in model by a name such as mario/lstm, or a game's search as maze/search.
  explicit ModelFile(const Path& file);
  ModelFile(std::string source, std::string onnx);
};

}  // namespace tw
