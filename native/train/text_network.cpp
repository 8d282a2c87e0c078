#include "native/train/text_network.hpp"

namespace tw {
namespace {

constexpr int kGates = 4 * kTextMemory;

/// `choose(column, hidden)` gives each tile: sampled when sampling, known in training.
void walkRow(Network& net, const Game& game, const Value& row, Value last, Memory& memory,
             const std::function<Value(int, const Value&)>& choose) {
  const Value ofRow = net.embed("rows", row, game.rows, kGates);
  const Values ofColumn = net.split(
      net.weight("column", {1, static_cast<std::int64_t>(game.columns) * kGates}, 0.3F), game.columns);
  for (int column = 0; column < game.columns; ++column) {
    const Value ofTile = net.embed("tile", last, game.tileCount(), kGates);
    memory = lstmCell(net, net.add(net.add(ofTile, ofRow), ofColumn[column]), memory);
    last = choose(column, memory.hidden);
  }
}

Value logits(Network& net, const Game& game, const Value& hidden, const Value& noise) {
  return net.linear("logits", hidden, game.tileCount(), noise);
}

}  // namespace

Values sampleRow(Network& net, const Game& game, const Values& inputs) {
  const Values noise = net.split(inputs[2], game.columns);
  Memory memory{inputs[3], inputs[4]};
  Values tiles;
  const Value row = net.argmax(inputs[0]);
  walkRow(net, game, row, net.argmax(inputs[1]), memory, [&](int column, const Value& hidden) {
    const Value tile = net.argmax(logits(net, game, hidden, noise[column]));
    tiles.push_back(net.reshape(tile, {-1, 1}));
    return tile;
  });
  return {net.toFloat(net.concatenate(tiles)), memory.hidden, memory.cell};
}

torch::Tensor rowLikelihoods(Network& net, const Game& game, const torch::Tensor& row,
                             const torch::Tensor& last, const torch::Tensor& tiles, Memory& memory) {
  std::vector<torch::Tensor> hidden;
  walkRow(net, game, {row}, {last}, memory, [&](int column, const Value& state) {
    hidden.push_back(state.tensor);
    return Value{tiles[column]};
  });
  const torch::Tensor scores =
      logits(net, game, {torch::cat(hidden)}, {torch::zeros({1}, net.device())}).tensor;
  return scores.log_softmax(1).gather(1, tiles.reshape({-1, 1})).view(tiles.sizes()).sum(0);
}

}  // namespace tw
