#include "native/io/level_files.hpp"

#include "native/io/overlap.hpp"
#include "native/io/progress.hpp"
#include "shared/import/level_file.hpp"
#include "shared/import/tiled_map.hpp"

namespace tw {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t kMaxLevelsHeld = 500'000;
constexpr std::int64_t kMaxTilesHeld = 100'000'000;

void readLevelsOf(const Path& file, const Alphabet& alphabet, const SampleReceiver& receive) {
  Origin origin{file};
  LevelFileReader reader(alphabet, nameOf(file), [&](Sample&& sample) {
    receive(std::move(sample), origin);
    ++origin.number;
  });
  readInPieces(file, [&](std::string_view piece) { reader.feed(piece); });
  reader.finish();
}

bool mayHoldLevels(const Path& entry) {
  if (fs::is_directory(entry) || isStandardOutput(entry)) return false;
  if (isLevelFileName(entry.filename().string())) return true;
  // Maps share their extension with legends, games and results.
  return lowerCase(entry.extension().string()) == ".json" && fs::is_regular_file(entry) &&
         fs::file_size(entry) <= kMaxMapBytes &&
         readFile(entry, kMaxMapBytes).find("\"tilesets\"") != std::string::npos;
}

/// False if the entry is something else than levels.
bool readEntry(const Path& entry, const Alphabet& alphabet, const SampleReceiver& receive) {
  if (!mayHoldLevels(entry)) return false;
  try {
    readLevelsOf(entry, alphabet, receive);
    return true;
  } catch (const NoLevelError&) {
    if (lowerCase(entry.extension().string()) != ".txt") throw;
    return false;
  }
}

void readFolder(const Path& folder, const Alphabet& alphabet, const SampleReceiver& receive) {
  const std::vector<Path> entries = entriesOf(folder);
  std::vector<std::string> skipped;
  for (const Path& entry : entries) {
    if (!readEntry(entry, alphabet, receive))
      skipped.push_back(text(entry.filename().string(), fs::is_directory(entry) ? "/" : ""));
  }
  if (!skipped.empty())
    tell(text(folder.string(), ": skipped ", abridged(skipped), ". To read one as levels, name it."));
  if (skipped.size() == entries.size())
    refuse(folder.string(), ": the folder holds no .lvl, .txt, .tmj, .xsb, .sok or .json file with levels");
}

}  // namespace

void forEachSample(std::span<const Path> paths, const Alphabet& alphabet, const SampleReceiver& receive) {
  for (const Path& path : paths)
    (fs::is_directory(path) ? readFolder : readLevelsOf)(path, alphabet, receive);
}

void collectSamples(std::span<const Path> paths, const Alphabet& alphabet, const SampleReceiver& keep) {
  std::int64_t levels = 0;
  std::int64_t tiles = 0;
  forEachSample(paths, alphabet, [&](Sample&& sample, const Origin& origin) {
    tiles += sample.level.size();
    if (tiles > kMaxTilesHeld || ++levels > kMaxLevelsHeld) {
      refuse(nameOf(origin.file), ": passes the limit of ", grouped(kMaxLevelsHeld), " levels or ",
             grouped(kMaxTilesHeld), " tiles that this command can hold at once");
    }
    sample.level.tiles.shrink_to_fit();
    keep(std::move(sample), origin);
  });
}

std::vector<Level> loadLevels(const std::vector<Path>& paths, const Alphabet& alphabet) {
  std::vector<Level> levels;
  collectSamples(paths, alphabet,
                 [&](Sample&& sample, const Origin&) { levels.push_back(std::move(sample.level)); });
  return levels;
}

std::string remarkOn(const Origin& origin, std::int64_t index) {
  if (origin.file == "-") return {};
  return text(" (", origin.number == index || origin.number == 0 ? "" : text("level ", origin.number, " of "),
              printable(origin.file.native()), ')');
}

}  // namespace tw
