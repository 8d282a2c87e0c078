#include "native/train/lstm_network.hpp"

#include "shared/model/draft.hpp"

namespace tw {
namespace {

/// The input's share of the four gates. It needs no memory, so training computes all columns at once.
Value gateInputs(Network& net, const Game& game, const Value& summary) {
  const Value digest = net.relu(net.linear("digest", summary, game.lstm.head, {}, 0.2F));
  return net.linear("lstm.input", digest, 4 * game.lstm.memory);
}

/// Walks up a column. `choose(row, state)` gives each row's tile: drawn when sampling, known in training.
void climb(Network& net, const Game& game, const Value& hidden, const Value& sight,
           const std::function<Value(int, const Value&)>& choose) {
  const int width = game.lstm.head;
  Value seen = net.linear("head.sight", net.reshape(sight, {-1, Draft::sightWidth(game)}), width, {}, 0.3F);
  if (isTall(game)) {
    // What the LSTM says to all rows alike, so that each need not learn it alone.
    const Value common = net.reshape(net.linear("head.common", hidden, width, {}, 0.3F), {-1, 1, width});
    seen = net.add(net.reshape(seen, {-1, game.rows, width}), common);
  }
  const Value seenByRow = net.reshape(seen, {-1, static_cast<std::int64_t>(game.rows) * width});
  const Values context = net.split(
      net.linear("head.plan", hidden, game.rows * width, seenByRow, isTall(game) ? 0.01F : 0), game.rows);
  Value state = net.relu(context.back());
  for (int row = game.rows - 1; row > 0; --row) {
    const Value below = net.embed("head.tile", choose(row, state), game.tileCount(), width);
    state = net.relu(net.add(net.linear("head.state", state, width, context[row - 1], 0.05F), below));
  }
  choose(0, state);
}

Value logits(Network& net, const Game& game, const Value& state, const Value& noise) {
  return net.linear("head.logits", state, game.tileCount(), noise);
}

}  // namespace

Memory remember(Network& net, const Value& fromInput, const Memory& before) {
  const Values gates = net.split(
      net.linear("lstm.memory", before.hidden, static_cast<int>(fromInput.tensor.size(1)), fromInput), 4);
  const Value kept = net.multiply(net.sigmoid(gates[0]), before.cell);
  const Value added = net.multiply(net.sigmoid(gates[1]), net.tanh(gates[2]));
  const Value cell = net.add(kept, added);
  return {net.multiply(net.sigmoid(gates[3]), net.tanh(cell)), cell};
}

Values drawColumn(Network& net, const Game& game, const Values& inputs) {
  const Value& summary = inputs[0];
  const Value& sight = inputs[1];
  const Values noise = net.split(inputs[2], game.rows);
  const Memory memory = remember(net, gateInputs(net, game, summary), {inputs[3], inputs[4]});
  Values tiles(game.rows);
  climb(net, game, memory.hidden, sight, [&](int row, const Value& state) {
    const Value tile = net.argmax(logits(net, game, state, noise[row]));
    tiles[row] = net.reshape(tile, {-1, 1});
    return tile;
  });
  return {net.toFloat(net.concatenate(tiles)), memory.hidden, memory.cell};
}

torch::Tensor columnLikelihoods(Network& net, const Game& game, const torch::Tensor& summary,
                                const torch::Tensor& sight, const torch::Tensor& tiles) {
  const Value blank{torch::zeros({tiles.size(0) / game.columns, game.lstm.memory}, net.device())};
  Memory memory{blank, blank};
  std::vector<torch::Tensor> hidden;
  for (const torch::Tensor& fromInput : gateInputs(net, game, {summary}).tensor.chunk(game.columns)) {
    memory = remember(net, {fromInput}, memory);
    hidden.push_back(memory.hidden.tensor);
  }
  const torch::Tensor tilesByRow = tiles.t().contiguous();
  const Value noNoise{torch::zeros({1}, net.device())};
  std::vector<torch::Tensor> scores(game.rows);
  climb(net, game, {torch::cat(hidden)}, {sight}, [&](int row, const Value& state) {
    scores[row] = logits(net, game, state, noNoise).tensor.t();
    return Value{tilesByRow[row]};
  });
  // With the tile kinds on a middle axis, the softmax runs along whole rows of the batch at a time.
  const torch::Tensor chosen = torch::stack(scores).log_softmax(1).gather(1, tilesByRow.unsqueeze(1));
  return chosen.sum(Dimensions{0, 1}).view({game.columns, -1});
}

}  // namespace tw
