#include "shared/link/packing.hpp"

#include "shared/base/bytes.hpp"
#include "shared/base/error.hpp"

namespace tw {
namespace {

constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

}  // namespace

std::string pack(std::string_view bytes) {
  std::string out;
  unsigned held = 0;
  int bits = 0;
  for (const unsigned char byte : gzip(bytes)) {
    held = held << 8 | byte;
    for (bits += 8; bits >= 6;) out += kDigits[held >> (bits -= 6) & 63];
  }
  if (bits > 0) out += kDigits[held << (6 - bits) & 63];
  return out;
}

std::string unpack(std::string_view packed, std::size_t limit) {
  std::string bytes;
  unsigned held = 0;
  int bits = 0;
  for (const char digit : packed) {
    const std::size_t value = kDigits.find(digit);
    if (value == std::string_view::npos) refuse("its packed data is damaged");
    held = held << 6 | value;
    bits += 6;
    if (bits >= 8) bytes += static_cast<char>(held >> (bits -= 8));
  }
  return gunzip(bytes, limit, "its packed data");
}

}  // namespace tw
