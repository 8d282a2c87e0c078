// A link's fragment is `#v1-<checksum>&key=value&...`. The checksum comes first, so that a link that
// was cut off or altered anywhere is refused instead of showing something else.
#pragma once

#include "shared/link/state.hpp"

namespace tw {

/// Chat tools cut longer ones.
constexpr std::size_t kMaxSharedLinkLength = 2000;
constexpr std::size_t kMaxUnpackedBytes = 4 << 20;

/// The fragment, with its '#'. It holds only what the state's page shows.
std::string toLink(const AppState& state);
/// An empty fragment is the front page. One without the checksum was typed by hand, and is taken as it is.
AppState parseLink(std::string_view fragment);

/// The `key=value&...` part alone, as lessons may write it.
std::string toSettings(const AppState& state);
AppState parseSettings(std::string_view settings);

}  // namespace tw
