#include "shared/base/bytes.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <new>

#include "shared/base/error.hpp"

namespace tw {
namespace {

constexpr int kGzipWindow = 16 + MAX_WBITS;

z_stream streamOver(std::string_view bytes) {
  return {.next_in = reinterpret_cast<const Bytef*>(bytes.data()),
          .avail_in = static_cast<uInt>(bytes.size())};
}

void writeInto(z_stream& stream, std::string& out, std::size_t written = 0) {
  stream.next_out = reinterpret_cast<Bytef*>(out.data() + written);
  stream.avail_out = static_cast<uInt>(out.size() - written);
}

}  // namespace

std::string gzip(std::string_view bytes) {
  z_stream stream = streamOver(bytes);
  if (deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, kGzipWindow, 9, Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
  std::string out(deflateBound(&stream, bytes.size()), '\0');
  writeInto(stream, out);
  deflate(&stream, Z_FINISH);
  out.resize(stream.total_out);
  deflateEnd(&stream);
  return out;
}

bool isGzip(std::string_view bytes) { return bytes.starts_with("\x1f\x8b"); }

std::string gunzip(std::string_view bytes, std::size_t limit, std::string_view source) {
  z_stream stream = streamOver(bytes);
  if (inflateInit2(&stream, kGzipWindow) != Z_OK) throw std::bad_alloc();
  std::string out;
  int status = Z_OK;
  std::size_t written = 0;
  while (status == Z_OK && written <= limit) {
    if (written == out.size()) out.resize(std::min(limit + 1, 2 * out.size() + 4096));
    writeInto(stream, out, written);
    status = inflate(&stream, Z_NO_FLUSH);
    written = out.size() - stream.avail_out;
    // A gzip file is a series of members (RFC 1952), as from `gzip -c a b`.
    if (status == Z_STREAM_END && stream.avail_in > 0) status = inflateReset(&stream);
  }
  out.resize(written);
  inflateEnd(&stream);
  if (out.size() > limit)
    refuse(source, " unpacks to more than the limit of ", counted(std::ssize(out) - 1, "byte"));
  if (status != Z_STREAM_END) refuse(source, " is cut off or damaged");
  return out;
}

std::string contentHash(std::string_view bytes) {
  std::array<char, 9> digits{};
  const auto sum = crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
  std::snprintf(digits.data(), digits.size(), "%08x", static_cast<unsigned>(sum));
  return digits.data();
}

}  // namespace tw
