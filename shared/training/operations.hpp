// The few tensor operations that a planner's network and its loss are written over. LibTorch computes them
// natively, and the ONNX writer records them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "shared/model/sampler.hpp"

namespace tw {

struct Parameter {
  std::string name;
  int rows = 0;  // 0 for a vector, which applies to every row of a batch
  int columns = 0;
  std::vector<float> values;
};

/// A matrix with a row for each lane of a batch, or a parameter. It lasts as long as what made it.
enum class Node : int {};

class Operations {
 public:
  virtual ~Operations() = default;

  virtual Node input(const Tensor& tensor) = 0;
  virtual Node parameter(const Parameter& parameter) = 0;

  /// For each lane, the sum of the table's rows that it names.
  virtual Node sumRows(Node table, Node rows) = 0;
  virtual Node linear(Node x, Node weight, Node bias) = 0;
  virtual Node relu(Node x) = 0;
  virtual Node add(Node a, Node b) = 0;
  virtual Node multiply(Node a, Node b) = 0;
  /// One column.
  virtual Node argmax(Node x) = 0;
};

/// Operations that are computed at once, and can be differentiated. One for each thread.
class Backend : public Operations {
 public:
  /// Forgets all nodes.
  virtual void begin(bool withGradients) = 0;
  /// One column: the logarithm of the softmax of `logits` at each lane's chosen column.
  virtual Node logLikelihood(Node logits, Node chosen) = 0;
  virtual void read(Node node, std::span<float> values) = 0;
  /// Writes the gradient of the sum of `x` for each parameter, in the order in which they became nodes.
  virtual void differentiate(Node x, std::span<std::vector<float>> gradients) = 0;
};

}  // namespace tw
