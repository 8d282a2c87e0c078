#include "shared/model/drawing.hpp"

#include <algorithm>
#include <cmath>

#include "shared/model/gan_drawing.hpp"
#include "shared/model/lstm_drawing.hpp"
#include "shared/model/text_drawing.hpp"

namespace tw {

void checkRequest(const Model& model, const Request& request) {
  const auto& [game, card] = model;
  const int columns = columnsOf(game, request);
  if (card.family == Family::kAgent) refuse(card.id(), " plays levels, and does not draw them");
  if (std::isnan(request.temperature) || request.temperature < 0 || request.temperature > kMaxTemperature) {
    refuse("the temperature must be from 0 to ", fixed(kMaxTemperature, 0));
  }
  if (columns < 4 || columns > kMaxRequestColumns) {
    refuse("a level can be from 4 to ", grouped(kMaxRequestColumns), " columns wide, not ", grouped(columns));
  }
  if (request.features &&
      (*request.features < 0 || *request.features > columns * game.rows / game.feature.size())) {
    refuse("a level of ", columns, " columns cannot hold ", counted(*request.features, game.featureName));
  }
  if (request.keep && request.keep->rows != game.rows) {
    refuse("the level to keep has ", request.keep->rows, " rows, but this model draws ", game.rows);
  }
  if (request.keep && request.columns != 0 && request.columns != columns) {
    refuse("the level to keep has ", columns, " columns, but ", request.columns, " were asked for");
  }
  if (!request.latent.empty() && (!card.isGan() || request.latent.size() != kLatentSize)) {
    refuse("only a GAN takes a latent vector, and it must hold ", kLatentSize, " numbers");
  }
  if (card.output() != Output::kColumn && (request.keep || columns != game.columns)) {
    refuse(card.id(), " draws whole levels of ", game.columns,
           " columns; use lstm for other widths or to keep tiles");
  }
}

int columnsOf(const Game& game, const Request& request) {
  if (request.keep) return request.keep->columns;
  return request.columns == 0 ? game.columns : request.columns;
}

bool redrawsFlaws(const Game& game, const Request& request) {
  return !request.raw && (request.keep || columnsOf(game, request) != game.columns);
}

Call::Call(const Model& model, int lanes) : batch(lanes) {
  const auto zeros = [&](const Port& port) {
    return Tensor{port, std::vector<float>(static_cast<std::size_t>(lanes) * port.width)};
  };
  for (const Port& port : model.inputs()) inputs.push_back(zeros(port));
  for (const Port& port : model.outputs()) outputs.push_back(zeros(port));
}

std::string Drawing::answer() const {
  std::string levels;
  for (const Sample& sample : samples()) levels += toText(sample);
  return levels;
}

std::unique_ptr<Drawing> startDrawing(const Model& model, const Request& request, std::int64_t first,
                                      int count) {
  checkRequest(model, request);
  if (model.card.isGan()) return startGanDrawing(model, request, first, count);
  return (model.card.output() == Output::kRow ? startTextDrawing : startLstmDrawing)(model, request, first,
                                                                                     count);
}

std::vector<Sample> draw(const Model& model, const Request& request, std::int64_t first, int count,
                         const std::function<void(Call&)>& run) {
  const auto drawing = startDrawing(model, request, first, count);
  while (Call* call = drawing->next()) run(*call);
  return drawing->samples();
}

int batchSize(const Game& game, const Request& request) {
  if (redrawsFlaws(game, request)) return 8;
  return game.rows * game.columns > 2048 ? 32 : 128;
}

Harvest::Harvest(const Game& game, const Request& request)
    : raw_(request.raw), patience_(redrawsFlaws(game, request) ? 24 : 5000) {}

bool Harvest::keeps(const Assessment& assessment) {
  if (raw_ || assessment.usable()) {
    sinceKept_ = {};
    return true;
  }
  sinceKept_.add(assessment);
  if (sinceKept_.usable.count >= patience_) {
    refuse("gave up after ", grouped(patience_), " draws in a row with no usable level (",
           grouped(sinceKept_.playable.hits), " playable, ", grouped(sinceKept_.correct.hits),
           " with the count asked for, ", grouped(sinceKept_.wellFormed.hits),
           " well-formed); ask for something nearer to what the model was trained on");
  }
  return false;
}

}  // namespace tw
