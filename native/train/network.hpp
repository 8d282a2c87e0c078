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
  explicit Network(Random random) : random_(random) {}

  /// Whether batch normalisation uses the batch's statistics. A sample must not, or a level would
  /// depend on the others in its batch.
  bool training = false;
  OnnxWriter* writer = nullptr;

  /// A weight is made on first use, drawn from N(mean, deviation).
  Value weight(const std::string& name, const Dimensions& shape, float deviation, float mean = 0);
  torch::Tensor& stored(const std::string& name) { return tensors_.at(name); }
  /// Weights and running statistics, by name.
  const std::map<std::string, torch::Tensor>& tensors() const { return tensors_; }
  std::vector<torch::Tensor> parameters() const;
  /// Rounds to what an ONNX file stores, so that LibTorch computes what the file will.
  void roundToHalves();

  /// x W + addend. The addend defaults to a learned bias, the deviation to 1 / sqrt(inputs).
  Value linear(const std::string& name, const Value& x, int outputs, std::optional<Value> addend = {},
               float deviation = 0);
  Value embed(const std::string& name, const Value& indices, int count, int width);
  /// A transposed 4 x 4 convolution of stride 2 with no bias, which doubles height and width.
  Value upsample(const std::string& name, const Value& x, int channels, float deviation);
  Value batchNorm(const std::string& name, const Value& x);

  Value add(const Value& a, const Value& b);
  Value multiply(const Value& a, const Value& b);
  Value relu(const Value& x);
  Value sigmoid(const Value& x);
  Value tanh(const Value& x);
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
  Value statistic(const std::string& name, std::int64_t size, float initial);
  Value exported(const std::string& name);

  Random random_;
  std::map<std::string, torch::Tensor> tensors_;
};

/// A view of `values` as a matrix of `rows` rows. It does not keep them alive.
torch::Tensor matrixOver(std::span<float> values, std::int64_t rows);

}  // namespace tw
