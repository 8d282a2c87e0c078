#include "native/train/network.hpp"

#include <torch/utils.h>

#include <cmath>

namespace tw {
namespace {

struct Bytes {
  torch::Tensor values;
  torch::Tensor scales;  // one for each index of axis 1
};

Bytes toBytes(const torch::Tensor& weights) {
  Dimensions otherAxes{0};
  for (int axis = 2; axis < weights.dim(); ++axis) otherAxes.push_back(axis);
  const torch::Tensor scales = (weights.abs().amax(otherAxes, true) / 127).clamp_min(1e-6).to(torch::kHalf);
  return {(weights / scales).round().clamp(-127, 127).to(torch::kChar).contiguous(), scales};
}

}  // namespace

torch::Tensor matrixOver(std::span<float> values, std::int64_t rows) {
  return torch::from_blob(values.data(), {rows, std::ssize(values) / rows});
}

Value Network::exported(const std::string& name) {
  const torch::Tensor& tensor = tensors_.at(name);
  if (writer == nullptr) return {tensor};
  const auto asHalves = [&](const std::string& key, const torch::Tensor& values) {
    const torch::Tensor halves = values.to(torch::kHalf).contiguous();
    return writer->weights(key, values.sizes().vec(),
                           std::span(static_cast<const std::uint16_t*>(halves.data_ptr()), halves.numel()));
  };
  const torch::Tensor weights = tensor.detach().cpu();
  if (!isWrittenAsBytes(weights)) return {tensor, asHalves(name, weights)};
  const auto [values, scales] = toBytes(weights);
  return {tensor, writer->weights(name, values.sizes().vec(),
                                  std::span(values.data_ptr<std::int8_t>(), values.numel()),
                                  asHalves(name + ".scales", scales))};
}

Value Network::weight(const std::string& name, const Dimensions& shape, float deviation, float mean) {
  if (!tensors_.contains(name)) {
    torch::Tensor made = torch::empty(shape);
    for (float& value : std::span(made.data_ptr<float>(), made.numel()))
      value = mean + deviation * random_.normal();
    // Convolutions are fastest with channels last, and would otherwise copy their weights at each call.
    // contiguous() would leave one input channel looking first, which oneDNN then pads to eight.
    if (shape.size() == 4) made = made.clone(torch::MemoryFormat::ChannelsLast);
    tensors_[name] = made.to(device_).requires_grad_();
  }
  return exported(name);
}

Value Network::constant(const std::string& name, const std::function<torch::Tensor()>& make) {
  if (!tensors_.contains(name)) tensors_[name] = make().to(device_);
  return exported(name);
}

std::vector<torch::Tensor> Network::parameters() const {
  std::vector<torch::Tensor> learned;
  for (const auto& [name, tensor] : tensors_) {
    if (tensor.requires_grad()) learned.push_back(tensor);
  }
  return learned;
}

void Network::roundAsWritten() {
  const torch::NoGradGuard noGradients;
  for (auto& [name, tensor] : tensors_) {
    if (isWrittenAsBytes(tensor)) {
      const auto [values, scales] = toBytes(tensor);
      tensor.copy_(values * scales.to(torch::kFloat));
    } else {
      tensor.copy_(tensor.to(torch::kHalf));
    }
  }
}

Value Network::traced(torch::Tensor result, const std::string& operation, const Values& inputs,
                      const OnnxWriter::Attributes& attributes) const {
  if (writer == nullptr) return {std::move(result)};
  OnnxWriter::Names names;
  for (const Value& input : inputs) names.push_back(input.name);
  return {std::move(result), writer->node(operation, names, attributes, 1).front()};
}

Value Network::integers(const Dimensions& values) const {
  return {{}, writer == nullptr ? "" : writer->integers(values)};
}

Value Network::linear(const std::string& name, const Value& x, int outputs, std::optional<Value> addend,
                      float deviation) {
  const std::int64_t inputs = x.tensor.size(1);
  if (deviation == 0) deviation = 1 / std::sqrt(static_cast<float>(inputs));
  const Value w = weight(name + ".weight", {inputs, outputs}, deviation);
  if (!addend) addend = weight(name + ".bias", {outputs}, 0);
  return traced(torch::addmm(addend->tensor, x.tensor, w.tensor), "Gemm", {x, w, *addend});
}

Value Network::embed(const std::string& name, const Value& indices, int count, int width) {
  const Value table = weight(name, {count, width}, 0.3F);
  return traced(table.tensor.index_select(0, indices.tensor), "Gather", {table, indices});
}

Value Network::upsample(const std::string& name, const Value& x, int channels, float deviation) {
  const Value w = weight(name + ".weight", {x.tensor.size(1), channels, 4, 4}, deviation);
  return traced(
      torch::conv_transpose2d(x.tensor.contiguous(torch::MemoryFormat::ChannelsLast), w.tensor, {}, 2, 1),
      "ConvTranspose", {x, w}, {{"strides", Dimensions{2, 2}}, {"pads", Dimensions{1, 1, 1, 1}}});
}

Value Network::convolve(const std::string& name, const Value& x, int channels, int stride, int padding,
                        float deviation) {
  const Value w = weight(name + ".weight", {channels, x.tensor.size(1), 4, 4}, deviation);
  return traced(
      torch::conv2d(x.tensor.contiguous(torch::MemoryFormat::ChannelsLast), w.tensor, {}, stride, padding),
      "Conv", {x, w}, {{"strides", Dimensions(2, stride)}, {"pads", Dimensions(4, padding)}});
}

Value Network::batchNorm(const std::string& name, const Value& x) {
  const std::int64_t channels = x.tensor.size(1);
  const Value scale = weight(name + ".scale", {channels}, 0.02F, 1);
  const Value shift = weight(name + ".shift", {channels}, 0);
  const Value mean = constant(name + ".mean", [&] { return torch::zeros({channels}); });
  const Value variance = constant(name + ".variance", [&] { return torch::ones({channels}); });
  constexpr double kEpsilon = 1e-5;  // ONNX's default
  return traced(torch::batch_norm(x.tensor, scale.tensor, shift.tensor, mean.tensor, variance.tensor,
                                  training, 0.1, kEpsilon, false),
                "BatchNormalization", {x, scale, shift, mean, variance});
}

Value Network::add(const Value& a, const Value& b) { return traced(a.tensor + b.tensor, "Add", {a, b}); }
Value Network::multiply(const Value& a, const Value& b) { return traced(a.tensor * b.tensor, "Mul", {a, b}); }
Value Network::relu(const Value& x) { return traced(x.tensor.relu(), "Relu", {x}); }
Value Network::sigmoid(const Value& x) { return traced(x.tensor.sigmoid(), "Sigmoid", {x}); }
Value Network::tanh(const Value& x) { return traced(x.tensor.tanh(), "Tanh", {x}); }

Value Network::softmax(const Value& x) { return traced(x.tensor.softmax(1), "Softmax", {x}, {{"axis", 1}}); }

Value Network::peaks(const Value& x) {
  const Value highest = traced(x.tensor.amax({2, 3}, true), "ReduceMax", {x}, {{"axes", Dimensions{2, 3}}});
  return toFloat(traced(x.tensor == highest.tensor, "Equal", {x, highest}));
}

Value Network::argmax(const Value& x) {
  return traced(std::get<1>(x.tensor.max(1)), "ArgMax", {x}, {{"axis", 1}, {"keepdims", 0}});
}

Value Network::toFloat(const Value& x) {
  return {x.tensor.to(torch::kFloat), writer == nullptr ? "" : writer->toFloat(x.name)};
}

Value Network::reshape(const Value& x, const Dimensions& shape) {
  return traced(x.tensor.reshape(shape), "Reshape", {x, integers(shape)});
}

Value Network::crop(const Value& x, int rows, int columns) {
  return traced(x.tensor.narrow(2, 0, rows).narrow(3, 0, columns), "Slice",
                {x, integers({0, 0}), integers({rows, columns}), integers({2, 3})});
}

Value Network::concatenate(const Values& parts) {
  std::vector<torch::Tensor> tensors;
  for (const Value& part : parts) tensors.push_back(part.tensor);
  return traced(torch::cat(tensors, 1), "Concat", parts, {{"axis", 1}});
}

Values Network::split(const Value& x, int parts) {
  const auto names =
      writer == nullptr ? OnnxWriter::Names(parts) : writer->node("Split", {x.name}, {{"axis", 1}}, parts);
  Values pieces;
  for (torch::Tensor& piece : x.tensor.chunk(parts, 1))
    pieces.push_back({std::move(piece), names[pieces.size()]});
  return pieces;
}

}  // namespace tw
