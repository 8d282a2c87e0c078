#include "native/site/site.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "native/site/manifest.hpp"
#include "shared/base/bytes.hpp"
#include "shared/link/link.hpp"

namespace tw {
namespace {

namespace fs = std::filesystem;

void replaceAll(std::string& content, std::string_view from, std::string_view to) {
  for (auto at = content.find(from); at != std::string::npos; at = content.find(from, at + to.size())) {
    content.replace(at, from.size(), to);
  }
}

std::string frontPage(std::span<const Addition> additions) {
  const auto first =
      std::ranges::find_if(additions, [](const Addition& a) { return a.name.ends_with(".onnx"); });
  if (first == additions.end()) return {};
  const auto [game, card] = readModel(first->bytes, first->name);
  return toLink({.game = game.name, .source = text(card.id(), '.', contentHash(first->bytes))});
}

/// Refuses anything under `folder` that is not a file of `written`, as it was written, or a folder on the way
/// to one.
void checkHoldsOnly(const Path& folder, const Manifest& written) {
  std::set<Path> folders;
  for (const auto& [file, hash] : written.files) {
    for (Path above = file.parent_path(); above.has_filename(); above = above.parent_path())
      folders.insert(above);
  }
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    const Path name = entry.path().lexically_relative(folder);
    if (fs::is_directory(entry.symlink_status()) && folders.contains(name)) continue;
    const auto listed = written.files.find(name);
    if (listed == written.files.end() || !fs::is_regular_file(entry.symlink_status())) {
      refuse(folder.string(), ": holds ", name.string(),
             ", which is no part of a Tilewright site, so it was left alone");
    }
    if (listed->second && *listed->second != contentHash(inspectFile(entry.path(), kMaxModelBytes))) {
      refuse(entry.path().string(),
             ": has been changed since Tilewright wrote it, so the site was left alone; "
             "move the file away, or name another folder");
    }
  }
}

}  // namespace

Path ownSite() {
  Path site = dataFolder() / "site";
  if (!isSite(site)) refuse("this Tilewright came without its site; in a checkout, ./run site builds it");
  return site;
}

bool isSite(const Path& folder) {
  return fs::exists(folder / "index.html") && fs::exists(folder / "offline.js");
}

void checkSiteTarget(const Path& folder) {
  if (!fs::exists(folder)) return;
  if (!fs::is_directory(folder)) refuse(folder.string(), ": is a file; name a folder for the site");
  if (fs::equivalent(folder, ownSite()))
    refuse(folder.string(), ": is the program's own site; name another folder");
  checkHoldsOnly(folder, readManifest(folder));
}

void writeSite(const Path& folder, std::span<const Addition> additions) {
  checkSiteTarget(folder);
  const Path base = ownSite();
  const Manifest manifest = readManifest(base);
  const std::string& oldRelease = manifest.release;
  if (oldRelease.empty()) refuse(base.string(), ": the site is damaged; install or build it again");
  Json catalog = Json::parse(readFile(base / oldRelease / "catalog.json", kMaxDocumentBytes));
  Files added;
  for (const auto& [name, bytes] : additions) {
    // Not named .gz, which some hosts would unpack on the way.
    const std::string path = text("added/", added.size(), '-', contentHash(bytes), ".bin");
    added[path] = bytes;
    catalog["added"].push_back({{"name", name},
                                {"title", ""},
                                {"summary", ""},
                                {"file", {{"path", path}, {"bytes", bytes.size()}}}});
  }
  catalog["front"] = frontPage(additions);
  const std::string catalogText = catalog.dump(-1, ' ', false, Json::error_handler_t::replace);

  // Browsers keep a release's files for good, so other contents need another name.
  const std::string release = text(oldRelease, '-', contentHash(catalogText));
  Files files;
  for (const auto& [file, hash] : manifest.files) {
    std::string path = file;
    replaceAll(path, oldRelease, release);
    files[path] = readFile(base / file, kMaxModelBytes);
  }
  files[Path(release) / "catalog.json"] = catalogText;
  for (auto& [path, bytes] : added) files[release / path] = std::move(bytes);
  replaceAll(files["index.html"], oldRelease, release);
  addManifest(files, release);
  writeFolder(folder, files);
}

}  // namespace tw
