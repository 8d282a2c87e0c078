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

/// What a folder holds, by name, without what is hidden.
std::vector<Path> entriesOf(const Path& folder);

/// The file is replaced whole or not at all, even if the program is killed or the disk is full.
void writeFile(const Path& file, std::string_view bytes);
/// Files that belong together: none is replaced until all have been written.
void writeFiles(const Files& files);
/// Replaces a folder, and all that it holds, in one step. The files' paths are relative to it.
void writeFolder(const Path& folder, const Files& files);
/// Refuses now, before long work, a path that writeFile would fail on later.
void checkWritable(const Path& file);
/// To standard output; throws if that fails.
void print(std::string_view bytes);

/// The folder that holds the running program.
Path programFolder();
/// What is installed with the program: `assets` and `site`.
Path dataFolder();

}  // namespace tw
