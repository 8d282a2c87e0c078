// The list of a site's files: what the page saves for offline use, and what may be deleted to replace the
// site.
#pragma once

#include <optional>

#include "native/io/files.hpp"

namespace tw {

struct Manifest {
  /// The folder that holds the page's code, and the list itself.
  std::string release;
  /// By their path in the site, each with its content hash where the list gives one.
  std::map<Path, std::optional<std::string>> files;
};

/// Empty for a folder that holds no site. Refuses a list that is damaged.
Manifest readManifest(const Path& site);
/// Adds the list of a site's `files` to them, as tools/site.mjs does.
void addManifest(Files& files, const std::string& release);

}  // namespace tw
