#include "native/train/planner_export.hpp"

#include <c10/util/Half.h>

#include "native/onnx/writer.hpp"

namespace tw {
namespace {

class OnnxOperations : public Operations {
 public:
  Node input(const Tensor& tensor) override {
    writer.input(tensor.port);
    return keep(tensor.port.name);
  }
  Node parameter(const Parameter& parameter) override {
    std::vector<std::uint16_t> halves;
    halves.reserve(parameter.values.size());
    for (const float value : parameter.values) halves.push_back(c10::Half(value).x);
    const Dimensions shape =
        parameter.rows == 0 ? Dimensions{parameter.columns} : Dimensions{parameter.rows, parameter.columns};
    return keep(writer.weights(parameter.name, shape, halves));
  }

  Node sumRows(Node table, Node rows) override {
    const Node each = node("Gather", {nameOf(table), writer.toInteger(nameOf(rows))});
    return node("ReduceSum", {nameOf(each), writer.integers({1})}, {{"keepdims", 0}});
  }
  Node linear(Node x, Node weight, Node bias) override {
    return node("Gemm", {nameOf(x), nameOf(weight), nameOf(bias)});
  }
  Node relu(Node x) override { return node("Relu", {nameOf(x)}); }
  Node add(Node a, Node b) override { return node("Add", {nameOf(a), nameOf(b)}); }
  Node multiply(Node a, Node b) override { return node("Mul", {nameOf(a), nameOf(b)}); }
  Node argmax(Node x) override {
    return keep(writer.toFloat(nameOf(node("ArgMax", {nameOf(x)}, {{"axis", 1}}))));
  }

  std::string nameOf(Node value) const { return names_[static_cast<std::size_t>(value)]; }

  OnnxWriter writer;

 private:
  Node node(const std::string& operation, const OnnxWriter::Names& inputs,
            const OnnxWriter::Attributes& attributes = {}) {
    return keep(writer.node(operation, inputs, attributes, 1).front());
  }
  Node keep(std::string name) {
    names_.push_back(std::move(name));
    return static_cast<Node>(names_.size() - 1);
  }

  std::vector<std::string> names_;
};

}  // namespace

std::string exportPlanner(const PlannerNetwork& network, const Model& model, std::string_view gameDocument) {
  OnnxOperations operations;
  const Call call(model, 1);
  const Node choice = network.choice(operations, call);
  operations.writer.output(call.outputs.front().port, operations.nameOf(choice));
  return operations.writer.finish(model, gameDocument);
}

}  // namespace tw
