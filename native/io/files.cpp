#include "native/io/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <list>
#include <memory>
#include <system_error>

#include "native/io/overlap.hpp"
#include "shared/base/bytes.hpp"
#include "shared/base/error.hpp"

namespace tw {
namespace {

namespace fs = std::filesystem;

struct Closer {
  void operator()(std::FILE* file) const {
    if (file != stdin) std::fclose(file);
  }
};
using File = std::unique_ptr<std::FILE, Closer>;

std::string lastError() { return std::generic_category().message(errno); }

/// Writes `file` through to the disk. Messages call it `name`.
void store(const Path& file, std::string_view bytes, const Path& name) {
  const File stream(std::fopen(file.c_str(), "wb"));
  if (!stream || std::fwrite(bytes.data(), 1, bytes.size(), stream.get()) != bytes.size() ||
      std::fflush(stream.get()) != 0 || (fsync(fileno(stream.get())) != 0 && errno != EINVAL)) {
    throw std::runtime_error(text(name.string(), ": could not be written: ", lastError()));
  }
}

void streamFrom(const Path& file, const std::function<void(std::string_view)>& receive) {
  const File stream(file == "-" ? stdin : std::fopen(file.c_str(), "rb"));
  if (!stream) refuse(nameOf(file), ": cannot be read: ", lastError());
  std::string piece(1 << 16, '\0');
  for (std::size_t size = piece.size(); size == piece.size();) {
    size = std::fread(piece.data(), 1, piece.size(), stream.get());
    if (std::ferror(stream.get()) != 0) refuse(nameOf(file), ": cannot be read: ", lastError());
    receive({piece.data(), size});
  }
}

std::string hostName() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

/// A name beside a target's for what is to replace it. It is hidden, so that no reader of folders takes what
/// a killed run left there, and it names its process, so that the next run can tell that it is left over.
struct Scratch {
  Path target;
  Path path;

  explicit Scratch(const Path& replaced, std::string_view role = "part")
      : target(
            fs::weakly_canonical(fs::absolute(replaced.has_filename() ? replaced : replaced.parent_path()))) {
    const std::string stem =
        text(".tilewright-", contentHash(text(hostName(), '/', target.filename().string())), '.', role, '.');
    path = target.parent_path() / text(stem, getpid());
    removeLeftovers(stem);
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }

 private:
  void removeLeftovers(std::string_view stem) const {
    std::error_code ignored;
    for (const Path& entry : fs::directory_iterator(target.parent_path(), ignored)) {
      const std::string name = entry.filename();
      if (!name.starts_with(stem)) continue;
      pid_t owner = 0;
      std::from_chars(name.data() + stem.size(), name.data() + name.size(), owner);
      // Signal 0 only asks whether the process exists.
      if (owner == getpid() || (owner > 0 && kill(owner, 0) != 0 && errno == ESRCH))
        fs::remove_all(entry, ignored);
    }
  }
};

[[noreturn]] void failToPrint() {
  throw std::runtime_error("standard output could not be written: " + lastError());
}

class Replacement {
 public:
  Replacement(const Path& file, std::string_view bytes) : scratch_(file) {
    store(scratch_.path, bytes, file);
  }

  void commit() {
    std::error_code ignored;  // not every file system has permissions
    if (fs::exists(scratch_.target))
      fs::permissions(scratch_.path, fs::status(scratch_.target).permissions(), ignored);
    noteReplaced(scratch_.target);
    fs::rename(scratch_.path, scratch_.target);
  }

 private:
  Scratch scratch_;
};

}  // namespace

std::string nameOf(const Path& file) { return file == "-" ? "standard input" : file.string(); }

void readInPieces(const Path& file, const std::function<void(std::string_view)>& receive) {
  noteInput(file);
  streamFrom(file, receive);
}

std::string readFile(const Path& file, std::size_t limit) {
  noteInput(file);
  return inspectFile(file, limit);
}

std::string inspectFile(const Path& file, std::size_t limit) {
  std::string bytes;
  streamFrom(file, [&](std::string_view piece) {
    if (bytes.size() + piece.size() > limit)
      refuse(nameOf(file), ": is larger than the limit of ", limit >> 20, " MB");
    bytes += piece;
  });
  return bytes;
}

std::vector<Path> entriesOf(const Path& folder) {
  std::error_code error;
  std::vector<Path> entries(fs::directory_iterator(folder, error), {});
  if (error) refuse(folder.string(), ": cannot be read: ", error.message());
  std::erase_if(entries, [](const Path& entry) { return entry.filename().string().starts_with('.'); });
  std::ranges::sort(entries, naturallyBefore,
                    [](const Path& entry) -> std::string_view { return entry.native(); });
  return entries;
}

void checkWritable(const Path& file) {
  if (file.empty() || file == "-") refuse('\'', file.string(), "' is not the name of a file to write");
  const Path folder = fs::absolute(file).parent_path();
  std::error_code error;
  if (fs::is_directory(file, error)) refuse(file.string(), ": is a folder; name a file to write");
  // Resolved first, since "new/../file" leads to the file only once "new" has been made.
  const Path resolved = fs::weakly_canonical(fs::absolute(file), error);
  noteOutput(fs::exists(file, error) ? file : resolved);
  fs::create_directories(folder, error);
  if (error) refuse(file.string(), ": cannot be written: ", error.message());
  // Renaming would replace even a file that its owner has made read-only.
  if ((fs::exists(file) && access(file.c_str(), W_OK) != 0) ||
      (!fs::is_other(file) && access(folder.c_str(), W_OK) != 0)) {
    refuse(file.string(), ": cannot be written: ", lastError());
  }
}

void checkReplaceable(const Path& folder) {
  std::error_code absent;
  for (const auto& entry : fs::recursive_directory_iterator(fs::weakly_canonical(folder), absent)) {
    if (!entry.is_symlink()) noteOutput(entry.path());
  }
}

void claimState(const Path& file) {
  checkWritable(file);
  noteState(file);
}

void writeFile(const Path& file, std::string_view bytes) {
  checkWritable(file);
  // A device or pipe, such as /dev/stdout, is written to rather than replaced.
  if (fs::is_other(file)) return store(file, bytes, file);
  Replacement(file, bytes).commit();
}

void writeFiles(const Files& files, const std::function<void()>& beforeReplacing) {
  for (const auto& [file, bytes] : files) checkWritable(file);
  std::list<Replacement> written;
  for (const auto& [file, bytes] : files) {
    if (fs::is_other(file)) refuse(file.string(), ": is not an ordinary file");
    written.emplace_back(file, bytes);
  }
  if (beforeReplacing) beforeReplacing();
  for (Replacement& replacement : written) replacement.commit();
}

void writeFolder(const Path& folder, const Files& files) {
  checkReplaceable(folder);
  const Scratch scratch(folder);
  checkWritable(scratch.path);
  for (const auto& [file, bytes] : files) {
    fs::create_directories((scratch.path / file).parent_path());
    store(scratch.path / file, bytes, folder / file);
  }
  // After an exchange, the scratch folder holds the old contents and takes them with it.
  const int flags = fs::exists(scratch.target) ? RENAME_EXCHANGE : 0;
  if (renameat2(AT_FDCWD, scratch.path.c_str(), AT_FDCWD, scratch.target.c_str(), flags) == 0) return;
  // Network drives and WSL's Windows drives cannot exchange, so the old folder steps aside first.
  const Scratch old(folder, "old");
  if (fs::exists(scratch.target)) fs::rename(scratch.target, old.path);
  fs::rename(scratch.path, scratch.target);
}

void print(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size()) failToPrint();
}

void flushOutput() {
  // The flag remembers a failure whose bytes have been dropped since.
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) failToPrint();
}

Path programFolder() { return fs::read_symlink("/proc/self/exe").parent_path(); }

Path dataFolder() { return programFolder().parent_path() / "share" / "tilewright"; }

}  // namespace tw
