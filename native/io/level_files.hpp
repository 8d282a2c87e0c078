// Levels on disk: files, folders of them, and "-" for standard input.
#pragma once

#include "native/io/files.hpp"
#include "shared/level/level_text.hpp"

namespace tw {

/// Where a level was read from.
struct Origin {
  Path file;
  std::int64_t number = 0;  // within the file, from 0
};

using SampleReceiver = std::function<void(Sample&&, const Origin&)>;

/// Streams every level. A folder's files are read in natural order, and a line says what was skipped.
void forEachSample(std::span<const Path> paths, const Alphabet& alphabet, const SampleReceiver& receive);
/// The same for a receiver that keeps them all. Refuses more than fits in memory with ease.
void collectSamples(std::span<const Path> paths, const Alphabet& alphabet, const SampleReceiver& keep);
std::vector<Level> loadLevels(const std::vector<Path>& paths, const Alphabet& alphabet);

/// " (a.lvl)" or " (level 2 of a.lvl)", to follow what is said of the run's level `index`. Standard input
/// needs no name.
std::string remarkOn(const Origin& origin, std::int64_t index);

}  // namespace tw
