#include "native/site/manifest.hpp"

#include <nlohmann/json.hpp>

#include "native/io/library.hpp"
#include "shared/base/bytes.hpp"

namespace tw {
namespace {

namespace fs = std::filesystem;

constexpr int kVersion = 1;

Path manifestIn(const std::string& release) { return Path(release) / "manifest.json"; }

Manifest readListed(const Path& site, const std::string& release) {
  const Path file = site / manifestIn(release);
  const Field list = Field::parse(inspectFile(file, kMaxDocumentBytes), file.string(), "site", kVersion);
  Manifest manifest{release, {{manifestIn(release), std::nullopt}}};
  for (const Field& entry : list["files"].items())
    manifest.files[entry["path"].string()] = entry["hash"].string();
  return manifest;
}

/// Tilewright 0.1 kept the list in the service worker, as JSON inside a string.
Manifest readFromServiceWorker(const Path& file) {
  constexpr std::string_view kBefore = "const release = JSON.parse(";
  const std::string script = inspectFile(file, kMaxDocumentBytes);
  const std::size_t found = script.find(kBefore);
  if (found == std::string::npos) return {};
  const std::size_t first = found + kBefore.size();
  const std::string listed = text('[', script.substr(first, script.find(");\n", first) - first), ']');
  const Field list = Field::parse(Field::parse(listed, file.string()).items(1, 1)[0].string(), file.string());
  Manifest manifest{list["name"].string(), {{"index.html", {}}, {"offline.js", {}}, {"NOTICES.txt", {}}}};
  for (const std::string& path : list["files"].strings()) manifest.files[path] = std::nullopt;
  return manifest;
}

}  // namespace

Manifest readManifest(const Path& site) {
  for (const Path& entry : entriesOf(site)) {
    const std::string name = entry.filename();
    if (name.starts_with("release-") && fs::is_regular_file(site / manifestIn(name)))
      return readListed(site, name);
  }
  return fs::is_regular_file(site / "offline.js") ? readFromServiceWorker(site / "offline.js") : Manifest();
}

void addManifest(Files& files, const std::string& release) {
  files.erase(manifestIn(release));
  Json list{{"format", "tilewright-site"}, {"version", kVersion}, {"files", Json::array()}};
  for (const auto& [path, bytes] : files)
    list["files"].push_back({{"path", path.string()}, {"bytes", bytes.size()}, {"hash", contentHash(bytes)}});
  files[manifestIn(release)] = list.dump();
}

}  // namespace tw
