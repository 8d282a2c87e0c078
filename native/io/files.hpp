#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace tw {

using Path = std::filesystem::path;

/// What messages call a file; "-" is standard input.
std::string nameOf(const Path& file);

void readInPieces(const Path& file, const std::function<void(std::string_view)>& receive);
/// Refuses a file larger than `limit` bytes.
std::string readFile(const Path& file, std::size_t limit);

/// The file is replaced whole or not at all, even if the program is killed or the disk is full.
void writeFile(const Path& file, std::string_view bytes);
/// Refuses now, before long work, a path that writeFile would fail on later.
void checkWritable(const Path& file);
/// To standard output; throws if that fails.
void print(std::string_view bytes);

/// The folder that holds the running program.
Path programFolder();

}  // namespace tw
