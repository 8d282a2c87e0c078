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

/// Every family, by every recipe that changes its network.
std::vector<Card> everyNetwork() {
  std::vector<Card> cards{{Family::kLstm, "own"}, {Family::kLstm, "paper"}, {Family::kAgent, "any"}};
  for (const Family family : {Family::kVanilla, Family::kCgan, Family::kRumi}) {
    for (const char* recipe : {"paper", "tuned"}) cards.push_back({family, recipe});
  }
  return cards;
}

/// It leaves the model and LibTorch's answers at `stem`, where the browser's test takes the same exam.
void checkParity(const Model& model, const std::string& gameDocument, const Path& stem) {
  Network network = makeGenerator(model, Random(1));
  const std::string onnx = exportGenerator(network, model, gameDocument);
  network.roundAsWritten();

  Random random(2);
  Call byTorch(model, 3);
  for (Tensor& input : byTorch.inputs) std::ranges::generate(input.values, [&] { return random.normal(); });
  Call byRuntime = byTorch;
  runGenerator(network, model, byTorch);
  Generator(ModelFile("model", onnx)).run(byRuntime);
  for (std::size_t i = 0; i < byTorch.outputs.size(); ++i) {
    const auto& expected = byTorch.outputs[i].values;
    CHECK(std::ranges::min(expected) < std::ranges::max(expected));
    CHECK(std::ranges::equal(expected, byRuntime.outputs[i].values,
                             [](float a, float b) { return std::abs(a - b) <= kTolerance; }));
  }
  const Json exam{
      {"batch", byTorch.batch}, {"inputs", toJson(byTorch.inputs)}, {"outputs", toJson(byTorch.outputs)}};
  writeFiles({{stem.string() + ".onnx", onnx}, {stem.string() + ".json", exam.dump()}});
}

}  // namespace

TEST_CASE("LibTorch and ONNX Runtime give the same outputs for the same noise, in every game and family") {
  const Path exams = programFolder() / "parity";
  std::filesystem::remove_all(exams);
  for (const Path& folder : entriesOf(assetsFolder() / "games")) {
    const std::string name = folder.filename();
    const std::string document = gameText(name);
    if (definitionOf(name).recipe.classes.empty()) continue;
    for (const Card& card : everyNetwork()) {
      INFO(name, ' ', card.id());
      checkParity(untrainedModel(definitionOf(name), card), document, exams / name / card.id());
    }
  }
}

TEST_CASE("level i of a seed is the same at any batch size") {
  for (const char* file : {"mario/lstm", "cave/lstm", "mario/rumi-tuned-any", "cave/cgan-tuned-2"}) {
    const Generator generator(ModelFile(assetsFolder() / "models" / text(file, ".onnx")));
    const Request request{.seed = 11, .raw = true};
    const std::vector<Sample> together = generator.generate(request, 0, 150);
    for (const int batch : {1, 7, 50}) {
      std::vector<Sample> apart;
      for (int first = 0; first < 150; first += batch)
        std::ranges::move(generator.generate(request, first, std::min(batch, 150 - first)),
                          std::back_inserter(apart));
      CHECK((apart == together));
    }
  }
}

TEST_CASE("the text LSTM's levels share the work of their empty rows, and are those drawn one by one") {
  const Generator generator(ModelFile(assetsFolder() / "models/hills/lstm-paper.onnx"));
  constexpr int kLevels = 5;
  for (const float temperature : {1.F, 2.F}) {
    const Request request{.seed = 11, .temperature = temperature, .raw = true};
    int rowsComputed = 0;
    const std::vector<Sample> together = generate(generator.model(), request, 0, kLevels, [&](Call& call) {
      rowsComputed += call.batch;
      generator.run(call);
    });
    for (int i = 0; i < kLevels; ++i) CHECK((generator.generate(request, i, 1).front() == together[i]));
    if (temperature == 1) CHECK(rowsComputed < 0.85 * kLevels * hills().rows);
  }
}

}  // namespace tw::test
