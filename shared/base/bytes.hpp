// Compression and checksums, on zlib.
#pragma once

#include <string>
#include <string_view>

namespace tw {

std::string gzip(std::string_view bytes);
bool isGzip(std::string_view bytes);
/// Refuses data that is damaged, cut off, or larger than `limit` once unpacked. `source` names it.
std::string gunzip(std::string_view bytes, std::size_t limit, std::string_view source);
/// CRC-32 as 8 hex digits. It tells models and corpora apart; it is no defence against forgery.
std::string contentHash(std::string_view bytes);

}  // namespace tw
