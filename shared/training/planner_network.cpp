#include "shared/training/planner_network.hpp"

#include <algorithm>
#include <cmath>

namespace tw {

PlannerNetwork::PlannerNetwork(const Planner& planner, PlannerShape shape, Random random) {
  const auto add = [&](std::string name, int rows, int columns, float deviation) -> std::vector<float>& {
    std::vector<float> values(static_cast<std::size_t>(std::max(1, rows)) * columns);
    for (float& value : values) value = deviation == 0 ? 0 : deviation * random.normal();
    return parameters_.emplace_back(Parameter{std::move(name), rows, columns, std::move(values)}).values;
  };
  // A row that training never meets stays at zero, where it does no harm and compresses well.
  add("embedding", planner.rows(), shape.embedding, 0);
  std::ranges::fill(add("embedding.bias", 0, shape.embedding, 0), 0.1F);
  for (int layer = 0, inputs = shape.embedding; layer <= shape.layers; ++layer, inputs = shape.hidden) {
    const int outputs = layer == shape.layers ? planner.options : shape.hidden;
    add(text("layer", layer, ".weight"), inputs, outputs, 1 / std::sqrt(static_cast<float>(inputs)));
    add(text("layer", layer, ".bias"), 0, outputs, 0);
  }
  add(text(kTrust), 0, planner.options, 0);
}

Node PlannerNetwork::logits(Operations& operations, const Call& call) const {
  std::vector<Node> weights;
  weights.reserve(parameters_.size());
  for (const Parameter& parameter : parameters_) weights.push_back(operations.parameter(parameter));
  const Node facts = operations.input(call.inputs[0]);
  const Node doubts = operations.input(call.inputs[1]);
  const Node noise = operations.input(call.inputs[2]);
  Node x = operations.add(operations.sumRows(weights[0], facts), weights[1]);
  for (std::size_t i = 2; i + 1 < weights.size(); i += 2)
    x = operations.linear(operations.relu(x), weights[i], weights[i + 1]);
  return operations.add(operations.add(x, operations.multiply(doubts, weights.back())), noise);
}

void PlannerNetwork::run(Backend& backend, Call& call) const {
  backend.begin(false);
  backend.read(choice(backend, call), call.outputs[0].values);
}

}  // namespace tw
