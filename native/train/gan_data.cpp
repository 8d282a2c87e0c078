#include "native/train/gan_data.hpp"

#include <algorithm>

#include "native/train/network.hpp"
#include "shared/model/gan_sampler.hpp"

namespace tw {
namespace {

struct Example {
  const Level* level;
  int features;
};

std::vector<Example> examplesOf(const Card& card, const Corpus& corpus, Role role) {
  std::vector<Example> examples;
  for (const auto& [kind, levels] : corpus) {
    if (roleOf(card, kind) != role) continue;
    for (const Level& level : levels) examples.push_back({&level, kind.features});
  }
  if (role == Role::kNegative) {
    Random(card.seed, 2).shuffle(examples);
    examples.resize(std::min(examples.size(), examplesOf(card, corpus, Role::kPositive).size()));
  }
  return examples;
}

}  // namespace

Pool::Pool(const Model& model, const Corpus& corpus, Role role, torch::Device device)
    : oneHot_(torch::eye(model.game.tileCount(), device)) {
  const Game& game = model.game;
  const std::vector<Example> examples = examplesOf(model.card, corpus, role);
  tiles_ = torch::empty({std::ssize(examples), game.rows, game.columns}, torch::kByte);
  auto* tile = tiles_.data_ptr<std::uint8_t>();
  for (const Example& example : examples) {
    for (const char symbol : example.level->tiles) *tile++ = game.indexOf(symbol);
  }
  tiles_ = tiles_.to(device);
  if (model.card.family != Family::kCgan) return;
  Call labelled(model, static_cast<int>(examples.size()));
  for (std::size_t i = 0; i < examples.size(); ++i)
    writeLabel(model.card, examples[i].features, role == Role::kNegative, labelled.inputs[1].row(i));
  labels_ = matrixOver(labelled.inputs[1].values, labelled.batch).clone().to(device);
}

torch::Tensor Pool::indices(int count, Random& random) const {
  std::vector<std::int64_t> picked(count);
  for (std::int64_t& index : picked) index = random.below(size());
  return torch::tensor(picked).to(tiles_.device());
}

Batch Pool::at(const torch::Tensor& indices) const {
  return {torch::embedding(oneHot_, tiles_.index_select(0, indices).to(torch::kLong)).permute({0, 3, 1, 2}),
          labels_.defined() ? labels_.index_select(0, indices) : torch::Tensor()};
}

}  // namespace tw
