#pragma once

#include <map>
#include <string_view>

namespace tw {

/// The metadata_props of an ONNX file, as views into it. ONNX Runtime Web does not expose them, and
/// the page must read a card without waiting for a runtime, so this skims the file's top level.
std::map<std::string_view, std::string_view> readOnnxMetadata(std::string_view onnx, std::string_view source);

}  // namespace tw
