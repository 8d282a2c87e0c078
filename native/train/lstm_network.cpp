#include "native/train/lstm_network.hpp"

#include "shared/model/decoder_state.hpp"

namespace tw {
namespace {

/// The input's share of the four gates. It needs no memory, so training computes all columns at once.
Value gateInputs(Network& net, const Model& model, const Value& global) {
  const Value digest = net.relu(net.linear("digest", global, model.card.lstm.head, {}, 0.2F));
  return net.linear("lstm.input", digest, 4 * model.card.lstm.memory);
}

/// Walks up a column. `choose(row, state)` gives each row's tile: sampled when sampling, known in training.
void decodeColumn(Network& net, const Model& model, const Value& hidden, const Value& local,
                  const std::function<Value(int, const Value&)>& choose) {
  const int width = model.card.lstm.head;
  Value seen =
      net.linear("head.sight", net.reshape(local, {-1, DecoderState::localWidth(model)}), width, {}, 0.3F);
  if (model.card.lstm.tall) {
    // A projection of the hidden state that all rows share, so that each need not learn it alone.
    const Value common = net.reshape(net.linear("head.common", hidden, width, {}, 0.3F), {-1, 1, width});
    seen = net.add(net.reshape(seen, {-1, model.game.rows, width}), common);
  }
  const Value seenByRow = net.reshape(seen, {-1, static_cast<std::int64_t>(model.game.rows) * width});
  const Values context = net.split(
      net.linear("head.plan", hidden, model.game.rows * width, seenByRow, model.card.lstm.tall ? 0.01F : 0),
      model.game.rows);
  Value state = net.relu(context.back());
  for (int row = model.game.rows - 1; row > 0; --row) {
    const Value below = net.embed("head.tile", choose(row, state), model.game.tileCount(), width);
    state = net.relu(net.add(net.linear("head.state", state, width, context[row - 1], 0.05F), below));
  }
  choose(0, state);
}

Value logits(Network& net, const Model& model, const Value& state, const Value& noise) {
  return net.linear("head.logits", state, model.game.tileCount(), noise);
}

}  // namespace

Memory lstmCell(Network& net, const Value& fromInput, const Memory& before) {
  const Values gates = net.split(
      net.linear("lstm.memory", before.hidden, static_cast<int>(fromInput.tensor.size(1)), fromInput), 4);
  const Value kept = net.multiply(net.sigmoid(gates[0]), before.cell);
  const Value added = net.multiply(net.sigmoid(gates[1]), net.tanh(gates[2]));
  const Value cell = net.add(kept, added);
  return {net.multiply(net.sigmoid(gates[3]), net.tanh(cell)), cell};
}

Values sampleColumn(Network& net, const Model& model, const Values& inputs) {
  const Value& global = inputs[0];
  const Value& local = inputs[1];
  const Values noise = net.split(inputs[2], model.game.rows);
  const Memory memory = lstmCell(net, gateInputs(net, model, global), {inputs[3], inputs[4]});
  Values tiles(model.game.rows);
  decodeColumn(net, model, memory.hidden, local, [&](int row, const Value& state) {
    const Value tile = net.argmax(logits(net, model, state, noise[row]));
    tiles[row] = net.reshape(tile, {-1, 1});
    return tile;
  });
  return {net.toFloat(net.concatenate(tiles)), memory.hidden, memory.cell};
}

torch::Tensor columnLikelihoods(Network& net, const Model& model, const torch::Tensor& global,
                                const torch::Tensor& local, const torch::Tensor& tiles) {
  const Value blank{torch::zeros({tiles.size(0) / model.game.columns, model.card.lstm.memory}, net.device())};
  Memory memory{blank, blank};
  std::vector<torch::Tensor> hidden;
  for (const torch::Tensor& fromInput : gateInputs(net, model, {global}).tensor.chunk(model.game.columns)) {
    memory = lstmCell(net, {fromInput}, memory);
    hidden.push_back(memory.hidden.tensor);
  }
  const torch::Tensor tilesByRow = tiles.t().contiguous();
  const Value noNoise{torch::zeros({1}, net.device())};
  std::vector<torch::Tensor> scores(model.game.rows);
  decodeColumn(net, model, {torch::cat(hidden)}, {local}, [&](int row, const Value& state) {
    scores[row] = logits(net, model, state, noNoise).tensor.t();
    return Value{tilesByRow[row]};
  });
  // With the tile kinds on a middle axis, the softmax runs along whole rows of the batch at a time.
  const torch::Tensor chosen = torch::stack(scores).log_softmax(1).gather(1, tilesByRow.unsqueeze(1));
  return chosen.sum(Dimensions{0, 1}).view({model.game.columns, -1});
}

}  // namespace tw
