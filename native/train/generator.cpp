#include "native/train/generator.hpp"

#include <torch/utils.h>

#include "native/train/gan_network.hpp"
#include "native/train/lstm_network.hpp"

namespace tw {
namespace {

Values generate(Network& network, const Model& model, Call& call) {
  const torch::NoGradGuard noGradients;
  network.training = false;
  Values inputs;
  for (auto& [port, values] : call.inputs) inputs.push_back({matrixOver(values, call.batch), port.name});
  return model.card.family == Family::kLstm ? drawColumn(network, model.game, inputs)
                                            : drawLevels(network, model, inputs);
}

}  // namespace

Network makeGenerator(const Model& model, Random random) {
  Network network(random);
  Call call(model, 1);
  generate(network, model, call);
  return network;
}

void runGenerator(Network& network, const Model& model, Call& call) {
  const c10::InferenceMode fastest;
  const Values outputs = generate(network, model, call);
  for (std::size_t i = 0; i < outputs.size(); ++i)
    matrixOver(call.outputs[i].values, call.batch).copy_(outputs[i].tensor);
}

std::string exportGenerator(Network& network, const Model& model, std::string_view gameDocument) {
  OnnxWriter writer;
  Call call(model, 1);
  for (const Tensor& input : call.inputs) writer.input(input.port);
  Network traced = network;  // shares the weights
  traced.writer = &writer;
  const Values outputs = generate(traced, model, call);
  for (std::size_t i = 0; i < outputs.size(); ++i) writer.output(call.outputs[i].port, outputs[i].name);
  return writer.finish(model, gameDocument);
}

}  // namespace tw
