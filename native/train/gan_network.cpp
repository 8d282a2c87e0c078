#include "native/train/gan_network.hpp"

namespace tw {
namespace {

constexpr float kDeviation = 0.02F;
constexpr int kScale = 8;  // three doublings

int narrowestLayer(const Card& card) { return isTuned(card) ? 32 : 64; }
int coarse(int tiles) { return (tiles + kScale - 1) / kScale; }

}  // namespace

Value tileScores(Network& net, const Model& model, const Values& inputs) {
  const Game& game = model.game;
  const int narrowest = narrowestLayer(model.card);
  const int rows = coarse(game.rows);
  const int columns = coarse(game.columns);
  Value x = net.linear("project", net.concatenate(inputs), 4 * narrowest * rows * columns, {}, kDeviation);
  x = net.relu(net.batchNorm("norm0", net.reshape(x, {-1, 4L * narrowest, rows, columns})));
  x = net.relu(net.batchNorm("norm1", net.upsample("up1", x, 2 * narrowest, kDeviation)));
  x = net.relu(net.batchNorm("norm2", net.upsample("up2", x, narrowest, kDeviation)));
  x = net.crop(net.upsample("up3", x, game.tileCount(), kDeviation), game.rows, game.columns);
  if (!isTuned(model.card)) return net.relu(x);
  return net.add(x, net.weight("prior", {game.tileCount(), game.rows, game.columns}, 0));
}

Values drawLevels(Network& net, const Model& model, const Values& inputs) {
  const Value tiles = net.toFloat(net.argmax(tileScores(net, model, inputs)));
  return {net.reshape(tiles, {-1, static_cast<std::int64_t>(model.game.rows) * model.game.columns})};
}

torch::Tensor criticise(Network& net, const Model& model, const torch::Tensor& levels,
                        const torch::Tensor& labels) {
  const Game& game = model.game;
  torch::Tensor x = levels;
  if (labels.defined()) {
    x = torch::cat({x, labels.unsqueeze(2).unsqueeze(3).expand({-1, -1, game.rows, game.columns})}, 1);
  }
  x = torch::pad(x,
                 {0, kScale * coarse(game.columns) - game.columns, 0, kScale * coarse(game.rows) - game.rows})
          .contiguous(torch::MemoryFormat::ChannelsLast);
  for (int layer = 0; layer < 3; ++layer) {
    const Dimensions shape{narrowestLayer(model.card) << layer, x.size(1), 4, 4};
    x = torch::conv2d(x, net.weight(text("down", layer), shape, kDeviation).tensor, {}, 2, 1);
    if (layer > 0) x = net.batchNorm(text("norm", layer), {x}).tensor;
    x = torch::leaky_relu(x, 0.2);
  }
  x = x.flatten(1).to(torch::kFloat);
  return (x * net.weight("verdict", {x.size(1)}, kDeviation).tensor).sum(1);
}

}  // namespace tw
