#include "native/io/overlap.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <mutex>
#include <optional>
#include <set>

#include "shared/base/error.hpp"

namespace tw {
namespace {

using FileId = std::pair<dev_t, ino_t>;
using FilesById = std::map<FileId, Path>;

/// Only an ordinary file has one: a terminal or a socket may well be both read and written.
std::optional<FileId> idFrom(int failure, const struct stat& status) {
  if (failure != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return FileId(status.st_dev, status.st_ino);
}

std::optional<FileId> idOf(int descriptor) {
  struct stat status{};
  return idFrom(fstat(descriptor, &status), status);
}

std::optional<FileId> idOf(const Path& file) {
  struct stat status{};
  return file == "-" ? idOf(STDIN_FILENO) : idFrom(stat(file.c_str(), &status), status);
}

/// The inode of a file that was replaced may have gone to another, so a match is looked at again.
const Path* find(const FilesById& files, FileId id) {
  const auto found = files.find(id);
  return found != files.end() && idOf(found->second) == id ? &found->second : nullptr;
}

[[noreturn]] void refuseOverlap(const Path& output, const Path& input) {
  refuse(output.string(), ": is also an input", input == output ? "" : text(" (", nameOf(input), ')'),
         ", and writing would destroy it, so it was left alone");
}

struct Ledger {
  std::mutex mutex;
  FilesById inputs;
  FilesById outputs;
  std::set<Path> state;
} ledger;

}  // namespace

void noteInput(const Path& file) {
  const std::optional<FileId> id = idOf(file);
  const std::scoped_lock lock(ledger.mutex);
  if (!id || ledger.state.contains(file)) return;
  if (const Path* output = find(ledger.outputs, *id)) refuseOverlap(*output, file);
  if (isStandardOutput(file)) refuse(nameOf(file), ": is both an input and where standard output goes");
  ledger.inputs[*id] = file;
}

void noteOutput(const Path& file) {
  const std::optional<FileId> id = idOf(file);
  if (!id) return;
  const std::scoped_lock lock(ledger.mutex);
  if (const Path* input = find(ledger.inputs, *id)) refuseOverlap(file, *input);
  ledger.outputs[*id] = file;
}

void noteReplaced(const Path& file) {
  const std::optional<FileId> id = idOf(file);
  const std::scoped_lock lock(ledger.mutex);
  if (id) ledger.outputs.erase(*id);
}

void noteState(const Path& file) {
  const std::scoped_lock lock(ledger.mutex);
  ledger.state.insert(file);
}

bool isStandardOutput(const Path& file) {
  const std::optional<FileId> id = idOf(STDOUT_FILENO);
  return id && id == idOf(file);
}

}  // namespace tw
