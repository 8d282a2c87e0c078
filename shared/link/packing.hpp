#pragma once

#include <string>
#include <string_view>

namespace tw {

/// Any bytes as text that is safe in a link: gzip, then base64url.
std::string pack(std::string_view bytes);
std::string unpack(std::string_view packed, std::size_t limit);

}  // namespace tw
