#include "native/site/site.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "shared/base/bytes.hpp"
#include "shared/link/link.hpp"

namespace tw {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kReleasePrefix = "release-";

void replaceAll(std::string& content, std::string_view from, std::string_view to) {
  for (auto at = content.find(from); at != std::string::npos; at = content.find(from, at + to.size())) {
    content.replace(at, from.size(), to);
  }
}

std::string releaseOf(const Path& site) {
  for (const Path& entry : entriesOf(site)) {
    if (entry.filename().string().starts_with(kReleasePrefix)) return entry.filename();
  }
  refuse(site.string(), ": the site is damaged; install or build it again");
}

std::string frontPage(std::span<const Addition> additions) {
  const auto first =
      std::ranges::find_if(additions, [](const Addition& a) { return a.name.ends_with(".onnx"); });
  if (first == additions.end()) return {};
  const auto [game, card] = readModel(first->bytes, first->name);
  return toLink({.game = game.name, .source = text(card.id(), '.', contentHash(first->bytes))});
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
  for (const auto& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    const bool ours = name == "index.html" || name == "offline.js" || name == "NOTICES.txt" ||
                      name.starts_with(kReleasePrefix) || name.starts_with("onnxruntime-");
    if (!ours || !isSite(folder)) {
      refuse(folder.string(), ": holds ", name,
             ", which is no part of a Tilewright site, so it was left alone");
    }
  }
  if (fs::equivalent(folder, ownSite()))
    refuse(folder.string(), ": is the program's own site; name another folder");
}

void writeSite(const Path& folder, std::span<const Addition> additions) {
  checkSiteTarget(folder);
  const Path base = ownSite();
  const std::string oldRelease = releaseOf(base);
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
  for (const auto& entry : fs::recursive_directory_iterator(base)) {
    if (!entry.is_regular_file()) continue;
    std::string path = entry.path().lexically_relative(base);
    replaceAll(path, oldRelease, release);
    files[path] = readFile(entry.path(), kMaxModelBytes);
  }
  files[Path(release) / "catalog.json"] = catalogText;
  std::string keptOffline;
  for (auto& [path, bytes] : added) {
    files[release / path] = std::move(bytes);
    keptOffline += text(release, '/', path.string(), R"(\",\")");
  }
  for (const char* page : {"index.html", "offline.js"}) replaceAll(files[page], oldRelease, release);
  // The service worker lists its files as JSON inside a string.
  const std::string listed = release + "/catalog.json";
  replaceAll(files["offline.js"], listed, keptOffline + listed);
  writeFolder(folder, files);
}

}  // namespace tw
