#include "native/train/generator.hpp"

#include <torch/utils.h>

#include "native/train/gan_network.hpp"
#include "native/train/lstm_network.hpp"
#include "native/train/policy_network.hpp"
#include "native/train/text_network.hpp"

namespace tw {
namespace {

Values forward(Network& network, const Model& model, Call& call) {
  const torch::NoGradGuard noGradients;
  network.training = false;
  Values inputs;
  for (auto& [port, values] : call.inputs)
    inputs.push_back({matrixOver(values, call.batch).to(network.device()), port.name});
  if (model.card.isGan()) return sampleLevels(network, model, inputs);
  if (model.card.family == Family::kAgent)
    return {network.softmax(actionLogits(network, perceive(network, inputs[0])))};
  return model.card.output() == Output::kRow ? sampleRow(network, model.game, inputs)
                                             : sampleColumn(network, model, inputs);
}

}  // namespace

Network makeGenerator(const Model& model, Random random, torch::Device device) {
  Network network(random, device);
  network.compact = model.card.family != Family::kLstm;
  Call call(model, 1);
  forward(network, model, call);
  return network;
}

void runGenerator(Network& network, const Model& model, Call& call) {
  const c10::InferenceMode fastest;
  const Values outputs = forward(network, model, call);
  for (std::size_t i = 0; i < outputs.size(); ++i)
    matrixOver(call.outputs[i].values, call.batch).copy_(outputs[i].tensor);
}

std::string exportGenerator(Network& network, const Model& model, std::string_view gameDocument) {
  OnnxWriter writer;
  Call call(model, 1);
  for (const Tensor& input : call.inputs) writer.input(input.port);
  Network traced = network;  // shares the weights
  traced.writer = &writer;
  const Values outputs = forward(traced, model, call);
  for (std::size_t i = 0; i < outputs.size(); ++i) writer.output(call.outputs[i].port, outputs[i].name);
  return writer.finish(model, gameDocument);
}

}  // namespace tw
