// Games, levels and models on disk.
#pragma once

#include "native/io/corpus_files.hpp"
#include "shared/model/model.hpp"
#include "shared/render/art.hpp"

namespace tw {

constexpr std::size_t kMaxDocumentBytes = 8 << 20;

/// The built-in games, models and results.
Path assetsFolder();

struct GameFolder {
  Path path;
  std::string document;  // game.json, as it is written into models
  Game game;

  /// Opens a built-in game by name, or a folder.
  explicit GameFolder(const std::string& nameOrFolder);

  Path example() const { return path / "example.lvl"; }
  Art art() const;
  /// The playable levels of the corpus in `folder` or, with none, of the one that comes with the game.
  std::vector<Level> playableCorpus(const Path& folder) const;
};

/// Streams every level of files, of folders' .lvl and .txt files, or of "-". A .gz file is unpacked.
void forEachSample(std::span<const Path> paths, const Alphabet& alphabet,
                   const LevelReader::Receiver& receive);
std::vector<Level> loadLevels(const std::vector<Path>& paths, const Alphabet& alphabet);

struct ModelFile {
  std::string name;
  std::string bytes;
  Model model;

  explicit ModelFile(const Path& file);
  ModelFile(std::string source, std::string onnx);
};

}  // namespace tw
