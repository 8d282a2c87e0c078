#include "native/onnx/writer.hpp"

#include <onnx/checker.h>
#include <onnx/defs/attr_proto_util.h>
#include <onnx/onnx_pb.h>

namespace tw {
namespace {

void declare(onnx::ValueInfoProto& value, const Port& port) {
  value.set_name(port.name);
  auto& type = *value.mutable_type()->mutable_tensor_type();
  type.set_elem_type(onnx::TensorProto::FLOAT);
  type.mutable_shape()->add_dim()->set_dim_param("batch");
  type.mutable_shape()->add_dim()->set_dim_value(port.width);
}

}  // namespace

OnnxWriter::OnnxWriter() : file_(std::make_unique<onnx::ModelProto>()) {
  file_->set_ir_version(8);
  file_->add_opset_import()->set_version(17);
  file_->set_producer_name("tilewright");
}

OnnxWriter::~OnnxWriter() = default;

void OnnxWriter::input(const Port& port) { declare(*file_->mutable_graph()->add_input(), port); }

void OnnxWriter::output(const Port& port, const std::string& value) {
  node("Identity", {value}, {}, 1);
  file_->mutable_graph()->mutable_node()->rbegin()->set_output(0, port.name);
  declare(*file_->mutable_graph()->add_output(), port);
}

void OnnxWriter::store(const std::string& name, const Dimensions& shape, int type,
                       std::span<const std::byte> bytes) {
  auto& tensor = *file_->mutable_graph()->add_initializer();
  tensor.set_name(name);
  tensor.set_data_type(type);
  tensor.mutable_dims()->Assign(shape.begin(), shape.end());
  tensor.set_raw_data(bytes.data(), bytes.size());
}

std::string OnnxWriter::weights(const std::string& name, const Dimensions& shape,
                                std::span<const std::uint16_t> halves) {
  if (weights_.contains(name)) return weights_[name];
  store(name, shape, onnx::TensorProto::FLOAT16, std::as_bytes(halves));
  return weights_[name] = toFloat(name);
}

std::string OnnxWriter::weights(const std::string& name, const Dimensions& shape,
                                std::span<const std::int8_t> bytes, const std::string& scales) {
  if (weights_.contains(name)) return weights_[name];
  store(name, shape, onnx::TensorProto::INT8, std::as_bytes(bytes));
  return weights_[name] = node("Mul", {toFloat(name), scales}, {}, 1).front();
}

std::string OnnxWriter::integers(const Dimensions& values) {
  auto& tensor = *file_->mutable_graph()->add_initializer();
  tensor.set_name(text('v', values_++));
  tensor.set_data_type(onnx::TensorProto::INT64);
  tensor.add_dims(std::ssize(values));
  tensor.mutable_int64_data()->Assign(values.begin(), values.end());
  return tensor.name();
}

OnnxWriter::Names OnnxWriter::node(const std::string& operation, const Names& inputs,
                                   const Attributes& attributes, int outputs) {
  auto& added = *file_->mutable_graph()->add_node();
  added.set_op_type(operation);
  added.mutable_input()->Assign(inputs.begin(), inputs.end());
  for (const auto& [name, value] : attributes) {
    *added.add_attribute() =
        std::visit([&](const auto& held) { return onnx::MakeAttribute(name, held); }, value);
  }
  for (int i = 0; i < outputs; ++i) added.add_output(text('v', values_++));
  return {added.output().begin(), added.output().end()};
}

std::string OnnxWriter::toFloat(const std::string& value) {
  return node("Cast", {value}, {{"to", onnx::TensorProto::FLOAT}}, 1).front();
}

std::string OnnxWriter::toInteger(const std::string& value) {
  return node("Cast", {value}, {{"to", onnx::TensorProto::INT32}}, 1).front();
}

std::string OnnxWriter::finish(const Model& model, std::string_view gameDocument) {
  onnx::ModelProto file = *file_;
  file.mutable_graph()->set_name(model.card.id());
  const auto note = [&](std::string_view key, std::string_view value) {
    auto& entry = *file.add_metadata_props();
    entry.set_key(key);
    entry.set_value(value);
  };
  note(kCardKey, cardText(model));
  note(kGameKey, gameDocument);
  onnx::checker::check_model(file);
  return file.SerializeAsString();
}

}  // namespace tw
