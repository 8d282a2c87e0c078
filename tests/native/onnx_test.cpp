#include <algorithm>
#include <nlohmann/json.hpp>

#include "native/onnx/runtime.hpp"
#include "native/train/generator.hpp"
#include "tests/support/games.hpp"

namespace tw::test {
namespace {

constexpr float kTolerance = 1e-5F;

Json toJson(const std::vector<Tensor>& tensors) {
  Json json;
  for (const auto& [port, values] : tensors) json[port.name] = values;
  return json;
}

}  // namespace

// It leaves each model and LibTorch's answers in parity/, where the browser's test takes the same exam.
TEST_CASE("LibTorch and ONNX Runtime give the same outputs for the same noise") {
  for (const Card& card :
       {Card{Family::kLstm, "own"}, Card{Family::kRumi, "tuned"}, Card{Family::kCgan, "paper"},
        Card{Family::kLstm, "paper"}, Card{Family::kAgent, "any"}}) {
    CAPTURE(card.id());
    const Model model{mario(), card};
    Network network = makeGenerator(model, Random(1));
    const Generator generator(ModelFile("model", exportGenerator(network, model, gameText("mario"))));
    network.roundAsWritten();

    Random random(2);
    Call byTorch(model, 8);
    for (Tensor& input : byTorch.inputs) std::ranges::generate(input.values, [&] { return random.normal(); });
    Call byRuntime = byTorch;
    runGenerator(network, model, byTorch);
    generator.run(byRuntime);
    for (std::size_t i = 0; i < byTorch.outputs.size(); ++i) {
      const auto& expected = byTorch.outputs[i].values;
      CHECK(std::ranges::min(expected) < std::ranges::max(expected));
      CHECK(std::ranges::equal(expected, byRuntime.outputs[i].values,
                               [](float a, float b) { return std::abs(a - b) <= kTolerance; }));
    }
    const Path stem = programFolder() / "parity" / card.id();
    writeFile(stem.string() + ".onnx", exportGenerator(network, model, gameText("mario")));
    writeFile(stem.string() + ".json", Json{{"batch", byTorch.batch},
                                            {"inputs", toJson(byTorch.inputs)},
                                            {"outputs", toJson(byTorch.outputs)}}
                                           .dump());
  }
}

TEST_CASE("level i of a seed is the same at any batch size") {
  for (const char* file : {"mario/lstm", "cave/lstm", "mario/rumi-tuned-any", "cave/cgan-tuned-2"}) {
    const Generator generator(ModelFile(assetsFolder() / "models" / text(file, ".onnx")));
    const Request request{.seed = 11, .raw = true};
    const std::vector<Sample> together = generator.draw(request, 0, 150);
    for (const int batch : {1, 7, 50}) {
      std::vector<Sample> apart;
      for (int first = 0; first < 150; first += batch)
        std::ranges::move(generator.draw(request, first, std::min(batch, 150 - first)),
                          std::back_inserter(apart));
      CHECK((apart == together));
    }
  }
}

}  // namespace tw::test
