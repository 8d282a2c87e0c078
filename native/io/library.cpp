#include "native/io/library.hpp"

#include <algorithm>

#include "shared/base/bytes.hpp"

namespace tw {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxGzipBytes = 256 << 20;

std::vector<Path> sortedEntries(const Path& folder) {
  std::vector<Path> entries(fs::directory_iterator(folder), {});
  std::ranges::sort(entries);
  return entries;
}

Path findGame(const std::string& nameOrFolder) {
  std::vector<std::string> builtIn;
  for (const Path& folder : sortedEntries(assetsFolder() / "games")) {
    if (folder.filename() == nameOrFolder) return folder;
    builtIn.push_back(folder.filename());
  }
  if (fs::is_directory(nameOrFolder)) return nameOrFolder;
  refuse('\'', nameOrFolder, "' is neither a folder nor a built-in game (", join(builtIn, ", "), ')',
         suggestion(nameOrFolder, join(builtIn, " ")));
}

std::vector<Path> levelFilesAt(const Path& path) {
  if (!fs::is_directory(path)) return {path};
  std::vector<Path> files = sortedEntries(path);
  std::erase_if(files, [](const Path& file) {
    const Path extension = (file.extension() == ".gz" ? file.stem() : file).extension();
    return (extension != ".lvl" && extension != ".txt") || file.filename().string().starts_with('.');
  });
  if (files.empty()) refuse(path.string(), ": the folder holds no .lvl or .txt file");
  return files;
}

}  // namespace

Path assetsFolder() { return programFolder() / "assets"; }

GameFolder::GameFolder(const std::string& nameOrFolder)
    : path(findGame(nameOrFolder)),
      document(readFile(path / "game.json", kMaxDocumentBytes)),
      game(parseGame(document, (path / "game.json").string())) {}

Art GameFolder::art() const {
  const Path file = path / "art.json";
  return fs::exists(file) ? parseArt(game, readFile(file, kMaxDocumentBytes), file.string()) : plainArt(game);
}

std::vector<Level> GameFolder::playableCorpus(const Path& folder) const {
  if (!folder.empty()) return levelsOf(loadCorpus(game, folder, false), true);
  const Path own = path / "corpus.lvl.gz";
  if (!fs::exists(own)) refuse(game.title, " comes with no corpus; name one with --corpus");
  return loadLevels({own}, game.alphabet());
}

void forEachSample(std::span<const Path> paths, const Alphabet& alphabet,
                   const LevelReader::Receiver& receive) {
  for (const Path& path : paths) {
    for (const Path& file : levelFilesAt(path)) {
      LevelReader reader(alphabet, nameOf(file), receive);
      if (file.extension() == ".gz") {
        reader.feed(gunzip(readFile(file, kMaxGzipBytes), kMaxGzipBytes, nameOf(file)));
      } else {
        readInPieces(file, [&](std::string_view piece) { reader.feed(piece); });
      }
      reader.finish();
    }
  }
}

std::vector<Level> loadLevels(const std::vector<Path>& paths, const Alphabet& alphabet) {
  std::vector<Level> levels;
  forEachSample(paths, alphabet, [&](Sample&& sample) { levels.push_back(std::move(sample.level)); });
  return levels;
}

ModelFile::ModelFile(const Path& file) : ModelFile(nameOf(file), readFile(file, kMaxModelBytes)) {}

ModelFile::ModelFile(std::string source, std::string onnx)
    : name(std::move(source)), bytes(std::move(onnx)), model(readModel(bytes, name)) {}

}  // namespace tw
