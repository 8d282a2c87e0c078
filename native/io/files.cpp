#include "native/io/files.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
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
  const bool direct = fs::is_other(file);
  const Path target = direct ? file : fs::weakly_canonical(file);
  const Path written = direct ? file : Path(text(target.string(), '.', getpid(), ".part"));
  const File stream(std::fopen(written.c_str(), "wb"));
  if (stream && std::fwrite(bytes.data(), 1, bytes.size(), stream.get()) == bytes.size() &&
      std::fflush(stream.get()) == 0 &&
      (direct || (fsync(fileno(stream.get())) == 0 && std::rename(written.c_str(), target.c_str()) == 0))) {
    return;
  }
  const std::string cause = lastError();
  if (!direct) std::remove(written.c_str());
  throw std::runtime_error(text(file.string(), ": could not be written: ", cause));
}

void print(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size()) {
    throw std::runtime_error("standard output could not be written: " + lastError());
  }
}

Path programFolder() { return fs::read_symlink("/proc/self/exe").parent_path(); }

}  // namespace tw
