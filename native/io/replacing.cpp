#include "native/io/replacing.hpp"

#include <algorithm>
#include <charconv>
#include <climits>
#include <nlohmann/json.hpp>

#include "native/io/progress.hpp"
#include "shared/base/bytes.hpp"
#include "shared/base/error.hpp"
#include "shared/base/json.hpp"

namespace tw {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kListName = ".tilewright-files.json";
constexpr std::size_t kMaxListBytes = 8 << 20;

/// Enough to tell whether a file is still as it was written.
struct Stamp {
  std::size_t bytes = 0;
  std::string hash;
};
using List = std::map<std::string, Stamp>;

/// The content of a file that is about to be replaced, if it is of this size.
std::optional<std::string> contentIfSized(const Path& file, std::size_t size) {
  if (fs::file_size(file) != size) return std::nullopt;
  return inspectFile(file, size);
}

List readList(const Path& file) {
  List list;
  if (!fs::exists(file)) return list;
  try {
    for (const Field& item :
         Field::parse(inspectFile(file, kMaxListBytes), file.string(), "files", 1)["files"].items()) {
      list[item["name"].string()] = {static_cast<std::size_t>(item["bytes"].number(0, 1e15)),
                                     item["hash"].string()};
    }
  } catch (const InputError&) {
    return {};  // then nothing is known to be ours, which loses nothing
  }
  return list;
}

std::string listText(const List& list, const Path& folder, const Files& written) {
  Json items = Json::array();
  for (const auto& [name, stamp] : list) {
    if (written.contains(folder / name) || fs::exists(folder / name))
      items.push_back({{"name", name}, {"bytes", stamp.bytes}, {"hash", stamp.hash}});
  }
  const Json document{{"format", "tilewright-files"}, {"version", 1}, {"files", items}};
  return document.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
}

void keepCopies(const Path& folder, const std::vector<Path>& files) {
  if (files.empty()) return;
  // The suffix keeps it off a site.
  const Path attic = folder / "replaced.work";
  fs::create_directories(attic);
  int number = 1;
  for (const Path& entry : entriesOf(attic)) {
    // After the highest, so that the numbers stay in order of age when some are deleted.
    const std::string name = entry.filename();
    int taken = 0;
    std::from_chars(name.data(), name.data() + name.size(), taken);
    if (taken < INT_MAX / 2) number = std::max(number, taken + 1);
  }
  while (!fs::create_directory(attic / text(number))) ++number;
  std::vector<std::string> names;
  for (const Path& file : files) {
    fs::copy_file(file, attic / text(number) / file.filename());
    names.push_back(file.filename());
  }
  tell(
      text("Replacing ", join(names, ", "), "; what was there is kept in ", (attic / text(number)).string()));
}

}  // namespace

void writeKeepingOld(const Path& folder, const Files& files) {
  writeFiles(files, [&] {
    std::vector<Path> old;
    bool changed = false;
    for (const auto& [file, bytes] : files) {
      if (!fs::exists(file)) continue;
      old.push_back(file);
      changed |= contentIfSized(file, bytes.size()) != bytes;
    }
    if (changed) keepCopies(folder, old);
  });
}

void writeKeepingForeign(const Path& folder, Files files) {
  List list = readList(folder / kListName);
  std::vector<Path> foreign;
  for (const auto& [file, bytes] : files) {
    Stamp& stamp = list[file.filename()];
    if (fs::is_regular_file(file)) {
      const std::optional<std::string> old = contentIfSized(file, stamp.bytes);
      const bool ours = old && contentHash(*old) == stamp.hash;
      if (!ours && contentIfSized(file, bytes.size()) != bytes) foreign.push_back(file);
    }
    stamp = {bytes.size(), contentHash(bytes)};
  }
  files.emplace(folder / kListName, listText(list, folder, files));
  writeFiles(files, [&] { keepCopies(folder, foreign); });
}

}  // namespace tw
