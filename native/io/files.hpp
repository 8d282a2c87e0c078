// All reading and writing goes through here. A file that a run reads is never one that it writes: whichever
// comes second is refused. So call checkWritable before long work, and the refusal comes at once.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace tw {

using Path = std::filesystem::path;
using Files = std::map<Path, std::string>;

/// What messages call a file; "-" is standard input.
std::string nameOf(const Path& file);

void readInPieces(const Path& file, const std::function<void(std::string_view)>& receive);
/// Refuses a file larger than `limit` bytes.
std::string readFile(const Path& file, std::size_t limit);
/// The same, to see what stands where the run is about to write. That does not make the file an input.
std::string inspectFile(const Path& file, std::size_t limit);

/// What a folder holds, in natural order (2 before 10), without what is hidden.
std::vector<Path> entriesOf(const Path& folder);

/// The file is replaced whole or not at all, even if the program is killed or the disk is full.
void writeFile(const Path& file, std::string_view bytes);
/// Files that belong together: none is replaced until all have been written, and `beforeReplacing` has
/// returned.
void writeFiles(const Files& files, const std::function<void()>& beforeReplacing = {});
/// Replaces a folder, and all that it holds, in one step. The files' paths are relative to it.
void writeFolder(const Path& folder, const Files& files);
/// Refuses now, before long work, a path that writeFile would fail on later.
void checkWritable(const Path& file);
/// The same for a folder that writeFolder is to replace, which must hold no input of this run.
void checkReplaceable(const Path& folder);
/// For a record of our own that a run reads and then replaces, such as a checkpoint: reading it under this
/// path does not make it an input. Call it before reading. Refuses what checkWritable does.
void claimState(const Path& file);

/// To standard output. Both throw if that fails.
void print(std::string_view bytes);
void flushOutput();

/// The folder that holds the running program.
Path programFolder();
/// What is installed with the program: `assets` and `site`.
Path dataFolder();

}  // namespace tw
