// Networks are described once, as functions over these operations. Each operation computes with
// LibTorch and, while a writer is attached, also adds the same step to an ONNX graph.
#pragma once

#include <torch/types.h>

#include "native/onnx/writer.hpp"
#include "shared/base/random.hpp"

namespace tw {

struct Value {
  torch::Tensor tensor;
  std::string name;  // in the ONNX graph, if one is being written
};

using Values = std::vector<Value>;

class Network {
 public:
  explicit Network(Random random, torch::Device device = torch::kCPU) : random_(random), device_(device) {}

  /// Whether batch normalisation uses the batch's statistics. A sample must not, or a level would
  /// depend on the others in its batch.
  bool training = false;
  /// Whether large weights are written in 8 bits instead of 16.
  bool compact = false;
  OnnxWriter* writer = nullptr;

  torch::Device device() const { return device_; }

  /// A weight is made on first use, sampled from N(mean, deviation).
  Value weight(const std::string& name, const Dimensions& shape, float deviation, float mean = 0);
  /// Values that are not learned. They are taken on first use.
  Value constant(const std::string& name, const std::function<torch::Tensor()>& make);
  torch::Tensor& stored(const std::string& name) { return tensors_.at(name); }
  /// Weights and running statistics, by name.
  const std::map<std::string, torch::Tensor>& tensors() const { return tensors_; }
  std::vector<torch::Tensor> parameters() const;
  /// Rounds to what an ONNX file stores, so that LibTorch computes what the file will.
  void roundAsWritten();

  /// x W + addend. The addend defaults to a learned bias, the deviation to 1 / sqrt(inputs).
  Value linear(const std::string& name, const Value& x, int outputs, std::optional<Value> addend = {},
               float deviation = 0);
  Value embed(const std::string& name, const Value& indices, int count, int width);
  /// A transposed 4 x 4 convolution of stride 2 with no bias, which doubles height and width.
  Value upsample(const std::string& name, const Value& x, int channels, float deviation);
  /// A 4 x 4 convolution with no bias.
  Value convolve(const std::string& name, const Value& x, int channels, int stride, int padding,
                 float deviation);
  Value batchNorm(const std::string& name, const Value& x);

  Value add(const Value& a, const Value& b);
  Value multiply(const Value& a, const Value& b);
  Value relu(const Value& x);
  Value sigmoid(const Value& x);
  Value tanh(const Value& x);
  Value softmax(const Value& x);  // over axis 1
  /// 1 at the highest value of each channel of each image, and 0 elsewhere.
  Value peaks(const Value& x);
  Value argmax(const Value& x);  // over axis 1
  Value toFloat(const Value& x);
  Value reshape(const Value& x, const Dimensions& shape);
  /// The top-left corner of each image.
  Value crop(const Value& x, int rows, int columns);
  Value concatenate(const Values& parts);  // along axis 1
  Values split(const Value& x, int parts);

 private:
  Value traced(torch::Tensor result, const std::string& operation, const Values& inputs,
               const OnnxWriter::Attributes& attributes = {}) const;
  Value integers(const Dimensions& values) const;
  bool isWrittenAsBytes(const torch::Tensor& tensor) const {
    return compact && tensor.dim() > 1 && tensor.numel() >= 8192;
  }
  Value exported(const std::string& name);

  Random random_;
  torch::Device device_;
  std::map<std::string, torch::Tensor> tensors_;
};

/// A view of `values` as a matrix of `rows` rows. It does not keep them alive.
torch::Tensor matrixOver(std::span<float> values, std::int64_t rows);
/// A view of one row, along the last axis, of a contiguous tensor on the processor.
inline std::span<float> rowOf(const torch::Tensor& matrix, std::int64_t row) {
  return std::span(matrix.data_ptr<float>() + row * matrix.size(-1), matrix.size(-1));
}

}  // namespace tw
