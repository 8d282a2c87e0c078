#include "shared/model/onnx_metadata.hpp"

#include "shared/base/error.hpp"

namespace tw {
namespace {

/// Calls `visit(number, bytes)` for each length-delimited field of a protobuf message. The two
/// messages read here hold nothing else but varints.
void forEachField(std::string_view message, std::string_view source, const auto& visit) {
  const auto check = [&](bool intact) {
    if (!intact) refuse(source, ": is cut off, or is not an ONNX model");
  };
  const auto varint = [&] {
    std::uint64_t value = 0;
    for (int shift = 0;; shift += 7) {
      check(!message.empty() && shift < 64);
      const auto byte = static_cast<unsigned char>(message.front());
      message.remove_prefix(1);
      value |= static_cast<std::uint64_t>(byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
  };
  constexpr int kVarint = 0;
  constexpr int kLengthDelimited = 2;
  check(!message.empty());
  while (!message.empty()) {
    const std::uint64_t tag = varint();
    const std::uint64_t value = varint();
    if ((tag & 7) == kVarint) continue;
    check((tag & 7) == kLengthDelimited && value <= message.size());
    visit(tag >> 3, message.substr(0, value));
    message.remove_prefix(value);
  }
}

}  // namespace

std::map<std::string_view, std::string_view> readOnnxMetadata(std::string_view onnx,
                                                              std::string_view source) {
  constexpr int kMetadataProps = 14;
  std::map<std::string_view, std::string_view> metadata;
  forEachField(onnx, source, [&](std::uint64_t number, std::string_view entry) {
    if (number != kMetadataProps) return;
    std::string_view key;
    std::string_view value;
    forEachField(entry, source,
                 [&](std::uint64_t part, std::string_view bytes) { (part == 1 ? key : value) = bytes; });
    metadata[key] = value;
  });
  return metadata;
}

}  // namespace tw
