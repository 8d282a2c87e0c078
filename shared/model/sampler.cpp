#include "shared/model/sampler.hpp"

#include <algorithm>
#include <cmath>

namespace tw {

void checkRequest(const Model& model, const Request& request) {
  const auto& [game, card] = model;
  const int columns = columnsOf(game, request);
  if (card.can().playing) refuse(card.id(), " plays levels, and does not make them");
  if (std::isnan(request.temperature) || request.temperature < 0 || request.temperature > kMaxTemperature) {
    refuse("the temperature must be from 0 to ", fixed(kMaxTemperature, 0));
  }
  if (columns < 4 || columns > kMaxRequestColumns) {
    refuse("a level can be from 4 to ", grouped(kMaxRequestColumns), " columns wide, not ", grouped(columns));
  }
  if (request.features &&
      (*request.features < 0 || *request.features > columns * game.rows / game.feature().pattern.size())) {
    refuse("a level of ", columns, " columns cannot hold ", counted(*request.features, game.feature().noun));
  }
  if (request.keep && request.keep->rows != game.rows) {
    refuse("the level to keep has ", request.keep->rows, " rows, but this model makes ", game.rows);
  }
  if (request.keep && request.columns != 0 && request.columns != columns) {
    refuse("the level to keep has ", columns, " columns, but ", request.columns, " were asked for");
  }
  if (!request.latent.empty() && (!card.can().latent || request.latent.size() != kLatentSize)) {
    refuse("only a GAN takes a latent vector, and it must hold ", kLatentSize, " numbers");
  }
  if ((request.keep && !card.can().inpainting) || (columns != game.columns && !card.can().widths)) {
    refuse(card.id(), " makes whole levels of ", game.columns,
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

std::string Sampler::answer() const { return toStoredText(samples()); }

std::vector<Sample> generate(const Model& model, const Request& request, std::int64_t first, int count,
                             const std::function<void(Call&)>& run) {
  const auto sampler = startSampler(model, request, first, count);
  while (Call* call = sampler->next()) run(*call);
  return sampler->samples();
}

int batchSize(const Game& game, const Request& request) {
  if (redrawsFlaws(game, request)) return 8;
  return game.rows * game.columns > 2048 ? 32 : 128;
}

RejectionFilter::RejectionFilter(const Game& game, const Request& request)
    : raw_(request.raw), patience_(redrawsFlaws(game, request) ? 24 : 5000) {}

bool RejectionFilter::keeps(const Assessment& assessment) {
  if (raw_ || assessment.usable()) {
    sinceKept_ = {};
    return true;
  }
  sinceKept_.add(assessment);
  if (sinceKept_.usable.count >= patience_) {
    refuse("gave up after ", grouped(patience_), " samples in a row with no usable level (",
           grouped(sinceKept_.playable.hits), " playable, ", grouped(sinceKept_.correct.hits),
           " with the count asked for, ", grouped(sinceKept_.wellFormed.hits),
           " well-formed); ask for something nearer to what the model was trained on");
  }
  return false;
}

}  // namespace tw
