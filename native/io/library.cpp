#include "native/io/library.hpp"

#include <algorithm>

#include "native/io/png.hpp"
#include "native/io/progress.hpp"
#include "shared/import/sprite_sheet.hpp"

namespace tw {
namespace {

namespace fs = std::filesystem;

Path findGame(const std::string& nameOrFolder) {
  const std::vector<std::string> builtIn = builtInGames();
  if (std::ranges::count(builtIn, nameOrFolder) > 0) {
    Path folder = assetsFolder() / "games" / nameOrFolder;
    if (fs::exists(Path(nameOrFolder) / "game.json") && !fs::equivalent(nameOrFolder, folder)) {
      tell(text("Using the built-in ", nameOrFolder, "; for the folder here, write ./", nameOrFolder));
    }
    return folder;
  }
  if (fs::is_directory(nameOrFolder)) return nameOrFolder;
  refuse('\'', nameOrFolder, "' is neither a folder nor a built-in game (", join(builtIn, ", "), ')',
         suggestion(nameOrFolder, join(builtIn, " ")));
}

Path findModel(const Path& nameOrFile) {
  const Path builtIn = assetsFolder() / "models" / (nameOrFile.string() + ".onnx");
  return nameOrFile.is_relative() && !fs::exists(nameOrFile) && fs::exists(builtIn) ? builtIn : nameOrFile;
}

std::string readModelBytes(const Path& name) {
  const bool search = name.filename() == "search" && name.has_parent_path() && !fs::exists(name);
  return search ? GameFolder(name.parent_path()).searchDocument() : readFile(findModel(name), kMaxModelBytes);
}

}  // namespace

Path assetsFolder() { return dataFolder() / "assets"; }

std::vector<std::string> builtInGames() {
  std::vector<std::string> names;
  for (const Path& folder : entriesOf(assetsFolder() / "games")) names.push_back(folder.filename());
  return names;
}

GameFolder::GameFolder(const std::string& nameOrFolder)
    : path(findGame(nameOrFolder)), document(readFile(path / "game.json", kMaxDocumentBytes)) {
  Definition::operator=(parseDefinition(document, (path / "game.json").string()));
}

std::string GameFolder::artDocument() const {
  if (const Path sheet = path / "sprites.png"; fs::exists(sheet)) {
    return sheetArtText(game, decodePng(readFile(sheet, kMaxDocumentBytes), sheet.string()), sheet.string());
  }
  const Path file = path / "art.json";
  if (!fs::exists(file)) return {};
  std::string written = readFile(file, kMaxDocumentBytes);
  if (written.empty()) refuse(file.string(), ": is empty");
  return written;
}

std::string GameFolder::searchDocument() const {
  const bool keepsLook = recipe.search && recipe.search->examples;
  return tw::searchDocument(document, keepsLook ? toText(loadLevels({example()}, game.alphabet())) : "");
}

Art GameFolder::art() const {
  const std::string written = artDocument();
  return written.empty() ? plainArt(*this) : parseArt(*this, written, (path / "art.json").string());
}

std::vector<Level> GameFolder::playableCorpus(const Path& folder) const {
  if (!folder.empty()) return levelsOf(loadCorpus(*this, folder, false), true);
  if (!hasCorpus()) refuse(game.title, " comes with no corpus; name one with --corpus");
  return loadLevels({path / "corpus.lvl.gz"}, game.alphabet());
}

ModelFile::ModelFile(const Path& file) : ModelFile(nameOf(file), readModelBytes(file)) {}

ModelFile::ModelFile(std::string source, std::string onnx)
    : name(std::move(source)), bytes(std::move(onnx)), model(readModel(bytes, name)) {}

}  // namespace tw
