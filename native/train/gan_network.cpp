#include "native/train/gan_network.hpp"

namespace tw {
namespace {

constexpr float kDeviation = 0.02F;
constexpr float kScoreDeviation = 4;
constexpr float kDecisive = 1024;  // beyond any score
constexpr int kScale = 8;          // three doublings

int narrowestLayer(const Card& card) { return isTuned(card) ? 32 : 64; }
int coarse(int tiles) { return (tiles + kScale - 1) / kScale; }

Value normalise(Network& net, const std::string& name, const Value& x) {
  if (!net.training || x.tensor.size(0) <= kGanBatch) return net.batchNorm(name, x);
  std::vector<torch::Tensor> batches = x.tensor.split(kGanBatch);
  for (torch::Tensor& batch : batches) batch = net.batchNorm(name, {batch}).tensor;
  return {torch::cat(batches)};
}

/// `value` for the start's and the goal's channels, and 0 for the others.
Value onMarks(Network& net, const Game& game, const std::string& name, float value) {
  return net.constant(name, [&] {
    torch::Tensor byTile = torch::zeros({game.tileCount(), 1, 1});
    for (const Mark& mark : {game.start, game.goal}) byTile[game.indexOf(mark.symbol)].fill_(value);
    return byTile;
  });
}

}  // namespace

Value tileScores(Network& net, const Model& model, const Values& inputs) {
  const Game& game = model.game;
  const int narrowest = narrowestLayer(model.card);
  const int rows = coarse(game.rows);
  const int columns = coarse(game.columns);
  Value x = net.linear("project", net.concatenate(inputs), 4 * narrowest * rows * columns, {}, kDeviation);
  x = net.relu(normalise(net, "norm0", net.reshape(x, {-1, 4L * narrowest, rows, columns})));
  x = net.relu(normalise(net, "norm1", net.upsample("up1", x, 2 * narrowest, kDeviation)));
  x = net.relu(normalise(net, "norm2", net.upsample("up2", x, narrowest, kDeviation)));
  x = net.crop(net.upsample("up3", x, game.tileCount(), kDeviation), game.rows, game.columns);
  if (!isTuned(model.card)) return net.relu(x);
  // Each score is normalised over the batch, so that it cannot drift to where every level has the same tile.
  x = normalise(net, "norm3", net.reshape(x, {-1, x.tensor[0].numel()}));
  x = net.multiply(net.reshape(x, {-1, game.tileCount(), game.rows, game.columns}),
                   net.constant("gain", [] { return torch::full({1}, kScoreDeviation); }));
  return net.add(x, net.weight("prior", {game.tileCount(), game.rows, game.columns}, 0));
}

Value withoutMarks(Network& net, const Game& game, const Value& scores) {
  return net.add(scores, onMarks(net, game, "marks.barred", -kDecisive));
}

Value withMarksPlaced(Network& net, const Game& game, const Value& scores) {
  const Value barred = withoutMarks(net, game, scores);
  return net.add(barred, net.multiply(net.peaks(scores), onMarks(net, game, "marks.placed", 2 * kDecisive)));
}

torch::Tensor tileProbabilities(Network& net, const Game& game, const torch::Tensor& scores) {
  const torch::Tensor terrain = withoutMarks(net, game, {scores}).tensor.softmax(1);
  const torch::Tensor marks = scores.flatten(2).softmax(2).view(scores.sizes()) *
                              onMarks(net, game, "marks.placed", 2 * kDecisive).tensor.sign();
  return terrain * (1 - marks.sum(1, true)) + marks;
}

Values sampleLevels(Network& net, const Model& model, const Values& inputs) {
  const Value scores = tileScores(net, model, inputs);
  const Value tiles =
      net.toFloat(net.argmax(isTuned(model.card) ? withMarksPlaced(net, model.game, scores) : scores));
  return {net.reshape(tiles, {-1, static_cast<std::int64_t>(model.game.rows) * model.game.columns})};
}

torch::Tensor critic(Network& net, const Model& model, const torch::Tensor& levels,
                     const torch::Tensor& labels) {
  const Game& game = model.game;
  torch::Tensor x = levels;
  if (labels.defined()) {
    x = torch::cat({x, labels.unsqueeze(2).unsqueeze(3).expand({-1, -1, game.rows, game.columns})}, 1);
  }
  x = torch::pad(
      x, {0, kScale * coarse(game.columns) - game.columns, 0, kScale * coarse(game.rows) - game.rows});
  for (int layer = 0; layer < 3; ++layer) {
    x = net.convolve(text("down", layer), {x}, narrowestLayer(model.card) << layer, 2, 1, kDeviation).tensor;
    if (layer > 0) x = normalise(net, text("norm", layer), {x}).tensor;
    torch::leaky_relu_(x, 0.2);
  }
  x = x.flatten(1).to(torch::kFloat);
  return (x * net.weight("verdict", {x.size(1)}, kDeviation).tensor).sum(1);
}

}  // namespace tw
