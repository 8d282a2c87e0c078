#include "native/train/torch_backend.hpp"

#include <ATen/InferSize.h>
#include <ATen/Parallel.h>
#include <torch/autograd.h>
#include <torch/types.h>

#include <numeric>

namespace tw {
namespace {

using torch::autograd::AutogradContext;
using torch::autograd::variable_list;

torch::Tensor sumBags(const torch::Tensor& table, const torch::Tensor& rows, const torch::Tensor& starts) {
  return std::get<0>(at::_embedding_bag_forward_only(table.detach(), rows, starts));
}

/// LibTorch's own gradient for this sorts the rows by comparing, which takes ten times as long as all else.
/// The gradient is the same kind of sum, of the lanes that name each row.
struct SumRows : torch::autograd::Function<SumRows> {
  static torch::Tensor forward(AutogradContext* context, const torch::Tensor& table,
                               const torch::Tensor& rows) {
    context->saved_data["rows"] = rows;
    context->saved_data["count"] = table.size(0);
    return sum(table, rows);
  }

  static torch::Tensor sum(const torch::Tensor& table, const torch::Tensor& rows) {
    return sumBags(table, rows.view(-1), torch::arange(0, rows.numel(), rows.size(1), torch::kInt));
  }

  static variable_list backward(AutogradContext* context, variable_list gradients) {
    const torch::Tensor rows = context->saved_data["rows"].toTensor();
    const std::span named(rows.const_data_ptr<int>(), rows.numel());
    std::vector<int> starts(context->saved_data["count"].toInt());
    for (const int row : named) ++starts[row];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<int> lanes(named.size());
    for (auto lane = static_cast<int>(rows.size(0)), width = static_cast<int>(rows.size(1)); lane-- > 0;) {
      for (const int row : named.subspan(static_cast<std::size_t>(lane) * width, width))
        lanes[--starts[row]] = lane;
    }
    const auto over = [](std::vector<int>& values) {
      return torch::from_blob(values.data(), {std::ssize(values)}, torch::kInt);
    };
    return {sumBags(gradients[0].contiguous(), over(lanes), over(starts)), {}};
  }
};

class TorchBackend : public Backend {
 public:
  void begin(bool withGradients) override {
    at::internal::lazy_init_num_threads();
    at::globalContext().setFlushDenormal(true);
    nodes_.clear();
    parameters_.clear();
    withGradients_ = withGradients;
  }

  Node input(const Tensor& tensor) override { return keep(over(tensor.values, {-1, tensor.port.width})); }
  Node parameter(const Parameter& parameter) override {
    const torch::Tensor values =
        parameter.rows == 0 ? over(parameter.values, {-1}) : over(parameter.values, {-1, parameter.columns});
    return keep(parameters_.emplace_back(values.requires_grad_(withGradients_)));
  }

  Node sumRows(Node table, Node rows) override {
    const torch::Tensor whole = of(rows).to(torch::kInt);
    return keep(withGradients_ ? SumRows::apply(of(table), whole) : SumRows::sum(of(table), whole));
  }
  Node linear(Node x, Node weight, Node bias) override {
    return keep(torch::addmm(of(bias), of(x), of(weight)));
  }
  Node relu(Node x) override { return keep(of(x).relu()); }
  Node add(Node a, Node b) override { return keep(of(a) + of(b)); }
  Node multiply(Node a, Node b) override { return keep(of(a) * of(b)); }
  Node argmax(Node x) override { return keep(std::get<1>(of(x).max(1, true))); }
  Node logLikelihood(Node logits, Node chosen) override {
    return keep(of(logits).log_softmax(1).gather(1, of(chosen).to(torch::kLong)));
  }

  void read(Node node, std::span<float> values) override {
    over(values, {-1}).copy_(of(node).detach().view(-1));
  }
  void differentiate(Node x, std::span<std::vector<float>> gradients) override {
    const variable_list found = torch::autograd::grad({of(x).sum()}, parameters_);
    for (std::size_t i = 0; i < found.size(); ++i) over(gradients[i], found[i].sizes()).copy_(found[i]);
  }

 private:
  static torch::Tensor over(std::span<const float> values, at::IntArrayRef shape) {
    // LibTorch has no view that is only read.
    return torch::from_blob(const_cast<float*>(values.data()), at::infer_size_dv(shape, std::ssize(values)));
  }
  const torch::Tensor& of(Node node) const { return nodes_[static_cast<std::size_t>(node)]; }
  Node keep(torch::Tensor tensor) {
    nodes_.push_back(std::move(tensor));
    return static_cast<Node>(nodes_.size() - 1);
  }

  std::vector<torch::Tensor> nodes_;
  variable_list parameters_;
  bool withGradients_ = false;
};

}  // namespace

std::unique_ptr<Backend> makeTorchBackend() {
  at::set_num_threads(1);
  return std::make_unique<TorchBackend>();
}

}  // namespace tw
