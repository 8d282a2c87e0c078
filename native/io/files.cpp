#include "native/io/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <list>
#include <memory>
#include <system_error>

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

/// A name beside a target's for what is to replace it. It is hidden, so that no reader of folders
/// takes what a killed run left there.
struct Scratch {
  Path target;
  Path path;

  explicit Scratch(const Path& replaced)
      : target(
            fs::weakly_canonical(fs::absolute(replaced.has_filename() ? replaced : replaced.parent_path()))),
        path(target.parent_path() / text('.', target.filename().string(), '.', getpid(), ".part")) {}
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }
};

class Replacement {
 public:
  Replacement(const Path& file, std::string_view bytes) : scratch_(file) {
    store(scratch_.path, bytes, file);
  }

  void commit() {
    std::error_code ignored;  // not every file system has permissions
    if (fs::exists(scratch_.target))
      fs::permissions(scratch_.path, fs::status(scratch_.target).permissions(), ignored);
    fs::rename(scratch_.path, scratch_.target);
  }

 private:
  Scratch scratch_;
};

}  // namespace

std::string nameOf(const Path& file) { return file == "-" ? "standard input" : file.string(); }

void readInPieces(const Path& file, const std::function<void(std::string_view)>& receive) {
  const File stream(file == "-" ? stdin : std::fopen(file.c_str(), "rb"));
  if (!stream) refuse(nameOf(file), ": cannot be read: ", lastError());
  std::string piece(1 << 16, '\0');
  for (std::size_t size = piece.size(); size == piece.size();) {
    size = std::fread(piece.data(), 1, piece.size(), stream.get());
    if (std::ferror(stream.get()) != 0) refuse(nameOf(file), ": cannot be read: ", lastError());
    receive({piece.data(), size});
  }
}

std::string readFile(const Path& file, std::size_t limit) {
  std::string bytes;
  readInPieces(file, [&](std::string_view piece) {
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
  std::ranges::sort(entries);
  return entries;
}

void checkWritable(const Path& file) {
  const Path folder = fs::absolute(file).parent_path();
  std::error_code error;
  if (fs::is_directory(file, error)) refuse(file.string(), ": is a folder; name a file to write");
  fs::create_directories(folder, error);
  if (error) refuse(file.string(), ": cannot be written: ", error.message());
  if (!fs::is_other(file) && access(folder.c_str(), W_OK) != 0) {
    refuse(file.string(), ": cannot be written: ", lastError());
  }
}

void writeFile(const Path& file, std::string_view bytes) {
  checkWritable(file);
  // A device or pipe, such as /dev/stdout, is written to rather than replaced.
  if (fs::is_other(file)) return store(file, bytes, file);
  Replacement(file, bytes).commit();
}

void writeFiles(const Files& files) {
  for (const auto& [file, bytes] : files) checkWritable(file);
  std::list<Replacement> written;
  for (const auto& [file, bytes] : files) {
    if (fs::is_other(file)) refuse(file.string(), ": is not an ordinary file");
    written.emplace_back(file, bytes);
  }
  for (Replacement& replacement : written) replacement.commit();
}

void writeFolder(const Path& folder, const Files& files) {
  const Scratch scratch(folder);
  checkWritable(scratch.path);
  for (const auto& [file, bytes] : files) {
    fs::create_directories((scratch.path / file).parent_path());
    store(scratch.path / file, bytes, folder / file);
  }
  // After an exchange, the scratch folder holds the old contents and takes them with it.
  const int flags = fs::exists(scratch.target) ? RENAME_EXCHANGE : 0;
  if (renameat2(AT_FDCWD, scratch.path.c_str(), AT_FDCWD, scratch.target.c_str(), flags) == 0) return;
  // Network drives and WSL's Windows drives cannot exchange.
  fs::remove_all(scratch.target);
  fs::rename(scratch.path, scratch.target);
}

void print(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size()) {
    throw std::runtime_error("standard output could not be written: " + lastError());
  }
}

Path programFolder() { return fs::read_symlink("/proc/self/exe").parent_path(); }

Path dataFolder() { return programFolder().parent_path() / "share" / "tilewright"; }

}  // namespace tw
