#include <numeric>

#include "native/onnx/runtime.hpp"
#include "native/train/planner_export.hpp"
#include "native/train/torch_backend.hpp"
#include "shared/training/planner_training.hpp"
#include "tests/support/games.hpp"

namespace tw::test {
namespace {

Model plannerFor(const Reference& corpus, int steps) {
  Model model =
      untrainedModel(definitionOf(corpus.game()),
                     {.family = Family::kPlanner, .recipe = "own", .steps = steps, .pairs = corpus.pairs()});
  model.card.planner = {16, 16};
  describeCorpus(model, corpus.levels());
  return model;
}

TEST_CASE("the planner's gradients agree with finite differences") {
  const Reference corpus(cave(), levelsOf(smallCorpus(cave()), true), false);
  const Model model = plannerFor(corpus, 1);
  const Planner planner = plannerOf(model);
  PlannerNetwork network(planner, model.card.planner, Random(1));
  Random random(2);
  std::vector<std::vector<float>> gradients;
  for (Parameter& parameter : network.parameters()) {
    for (float& value : parameter.values) value += 0.1F * random.normal();
    gradients.emplace_back(parameter.values.size());
  }
  Call call(model, 6);
  // Few rows, so that lanes share them and name them twice.
  for (float& fact : call.inputs[0].values) fact = static_cast<float>(random.below(9));
  for (float& doubt : call.inputs[1].values) doubt = -static_cast<float>(random.below(2));
  const Tensor chosen{{"chosen", 1}, {0, 1, 2, 3, 4, 5}};
  const auto backend = makeTorchBackend();
  const auto loss = [&](bool withGradients) {
    backend->begin(withGradients);
    const Node each = backend->logLikelihood(network.logits(*backend, call), backend->input(chosen));
    if (withGradients) backend->differentiate(each, gradients);
    std::array<float, 6> values{};
    backend->read(each, values);
    return std::accumulate(values.begin(), values.end(), 0.0);
  };
  loss(true);
  for (std::size_t i = 0; i < gradients.size(); ++i) {
    const auto steepest = std::ranges::max_element(gradients[i]) - gradients[i].begin();
    float& value = network.parameters()[i].values[steepest];
    constexpr float kStep = 1e-3F;
    value += kStep;
    const double above = loss(false);
    value -= 2 * kStep;
    CHECK(gradients[i][steepest] > 0.01);
    CHECK((above - loss(false)) / (2 * kStep) == doctest::Approx(gradients[i][steepest]).epsilon(0.03));
  }
}

TEST_CASE(
    "a planner makes noise until it has learned, since nothing is masked, and its file samples as it does") {
  const Reference corpus(cave(), levelsOf(smallCorpus(cave()), true), false);
  const Model model = plannerFor(corpus, 60);
  PlannerTraining training(model, corpus, makeTorchBackend, oneByOne);
  const auto sample = [&] {
    return generate(model, {.raw = true}, 0, 40, [&](Call& call) { training.run(call); });
  };
  CHECK(corpus.score(sample()).rates.usable.hits == 0);
  for (int step = 0; step < model.card.steps; ++step) {
    Random random(1, step);
    training.step(step, random);
  }
  const std::vector<Sample> own = sample();
  CHECK(corpus.score(own).rates.usable.hits >= 10);

  const Generator file(ModelFile("test", exportPlanner(training.network(), model, gameText("cave"))));
  const std::vector<Sample> written = file.generate({.raw = true}, 0, 40);
  Rate same;
  for (std::size_t i = 0; i < own.size(); ++i) same.add(own[i] == written[i]);
  // The file's weights are rounded to 16 bits.
  CHECK(same.hits >= 30);
  CHECK(file.generate({.raw = true}, 7, 1).front() == written[7]);
}

}  // namespace
}  // namespace tw::test
