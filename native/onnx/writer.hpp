#pragma once

#include <map>
#include <memory>
#include <variant>

#include "shared/model/model.hpp"

namespace onnx {
class ModelProto;
}

namespace tw {

using Dimensions = std::vector<std::int64_t>;

/// Builds an ONNX file (IR 8, opset 17, which ONNX Runtime Web loads). Values go by name.
class OnnxWriter {
 public:
  using Names = std::vector<std::string>;
  using Attributes = std::map<std::string, std::variant<std::int64_t, Dimensions>>;

  OnnxWriter();
  ~OnnxWriter();

  void input(const Port& port);
  void output(const Port& port, const std::string& value);
  /// Stored as 16-bit floats, which halves the download; runtimes widen them once, on loading.
  std::string weights(const std::string& name, const Dimensions& shape,
                      std::span<const std::uint16_t> halves);
  /// Stored as bytes, each to be multiplied by the value `scales`: half the size again.
  std::string weights(const std::string& name, const Dimensions& shape, std::span<const std::int8_t> bytes,
                      const std::string& scales);
  std::string integers(const Dimensions& values);
  Names node(const std::string& operation, const Names& inputs, const Attributes& attributes, int outputs);
  std::string toFloat(const std::string& value);
  std::string toInteger(const std::string& value);

  /// The checked file, with the card and the game in its metadata.
  std::string finish(const Model& model, std::string_view gameDocument);

 private:
  void store(const std::string& name, const Dimensions& shape, int type, std::span<const std::byte> bytes);

  std::unique_ptr<onnx::ModelProto> file_;
  std::map<std::string, std::string> weights_;
  int values_ = 0;
};

}  // namespace tw
