#include "shared/model/sampler.hpp"

#include <algorithm>
#include <cmath>

#include "shared/judge/targets.hpp"
#include "shared/model/requests.hpp"

namespace tw {

void checkRequest(const Model& model, const Request& request) {
  const auto& [game, card] = model;
  const int columns = columnsOf(game, request);
  const int rows = rowsOf(game, request);
  if (card.can().playing) refuse(card.id(), " plays levels, and does not make them");
  if (std::isnan(request.temperature) || request.temperature < 0 || request.temperature > kMaxTemperature) {
    refuse("the temperature must be from 0 to ", fixed(kMaxTemperature, 0));
  }
  if (columns < 4 || columns > kMaxRequestColumns) {
    refuse("a level can be from 4 to ", grouped(kMaxRequestColumns), " columns wide, not ", grouped(columns));
  }
  if (request.features &&
      (*request.features < 0 || *request.features > columns * rows / game.feature().pattern.size())) {
    refuse("a level of ", columns, " columns cannot hold ", counted(*request.features, game.feature().noun));
  }
  const bool growsUp = card.can().heights && game.isClimb();
  if (rows != game.rows && !request.keep && !growsUp)
    refuse(card.id(), " makes levels of ", game.rows,
           " rows; only a planner of a game that can lead upwards makes taller ones");
  if (growsUp && (rows < game.rows || rows > kMaxRows || (rows > game.rows && columns != game.columns)))
    refuse("a level can be from ", game.rows, " to ", kMaxRows,
           " rows high, and grows either upwards or sideways");
  if (request.keep && request.keep->rows != game.rows && !growsUp) {
    refuse("the level to keep has ", request.keep->rows, " rows, but this model makes ", game.rows);
  }
  if (request.keep && request.columns != 0 && request.columns != columns) {
    refuse("the level to keep has ", columns, " columns, but ", request.columns, " were asked for");
  }
  if (!request.latent.empty() && (!card.can().latent || request.latent.size() != kLatentSize)) {
    refuse("only a GAN takes a latent vector, and it must hold ", kLatentSize, " numbers");
  }
  if (!request.curve.empty() && card.output() != Output::kChoice)
    refuse(card.id(), " cannot follow a curve; a planner can");
  if (request.asks == kRandomRequests && card.corpusValues.empty())
    refuse(card.id(), " has no values of its corpus to draw random requests from; a planner has");
  const Requests readable(model, request);
  if ((request.keep && !card.can().inpainting) || (columns != game.columns && !card.can().widths)) {
    refuse(card.id(), " makes whole levels of ", game.columns,
           " columns; use lstm for other widths or to keep tiles");
  }
}

int columnsOf(const Game& game, const Request& request) {
  if (request.keep) return request.keep->columns;
  return request.columns == 0 ? game.columns : request.columns;
}

int rowsOf(const Game& game, const Request& request) {
  if (request.keep) return request.keep->rows;
  return request.rows == 0 ? game.rows : request.rows;
}

bool redrawsFlaws(const Game& game, const Request& request) {
  return !request.raw &&
         (request.keep || columnsOf(game, request) != game.columns || rowsOf(game, request) != game.rows);
}

Call::Call(const Model& model, int lanes) : batch(lanes) {
  const auto zeros = [&](const Port& port) {
    return Tensor{port, std::vector<float>(static_cast<std::size_t>(lanes) * port.width)};
  };
  for (const Port& port : model.inputs()) inputs.push_back(zeros(port));
  for (const Port& port : model.outputs()) outputs.push_back(zeros(port));
}

void Call::resize(int lanes) {
  batch = lanes;
  for (std::vector<Tensor>* tensors : {&inputs, &outputs}) {
    for (auto& [port, values] : *tensors) values.resize(static_cast<std::size_t>(lanes) * port.width);
  }
}

std::string Sampler::answer() const { return toStoredText(samples()); }

std::vector<Sample> generate(const Model& model, const Request& request, std::int64_t first, int count,
                             const std::function<void(Call&)>& run) {
  const auto sampler = startSampler(model, request, first, count);
  while (Call* call = sampler->next()) run(*call);
  return sampler->samples();
}

int batchSize(const Model& model, const Request& request) {
  const Game& game = model.game;
  if (redrawsFlaws(game, request) || model.card.output() == Output::kNothing) return 8;
  const int tiles = game.rows * game.columns;
  return tiles > 2048 || (tiles > 512 && model.card.output() == Output::kChoice) ? 32 : 128;
}

RejectionFilter::RejectionFilter(const Model& model, const Request& request)
    : game_(&model.game), raw_(request.raw), patience_(5000) {
  const Output output = model.card.output();
  // Each of these samples is a long search of its own.
  if (output == Output::kNothing)
    patience_ = 2;
  else if (redrawsFlaws(model.game, request))
    patience_ = 24;
  else if (!request.asks.empty())
    patience_ = std::min(patience_,
                         (output == Output::kChoice ? 500'000 : 2'500'000) / (game_->rows * game_->columns));
}

bool RejectionFilter::keeps(const Sample& sample, const Assessment& assessment) {
  if (raw_ || assessment.usable()) {
    sinceKept_ = {};
    leastMiss_ = HUGE_VAL;
    return true;
  }
  sinceKept_.add(assessment);
  const Targets targets = readTargets(*game_, sample.targets, "a request");
  if (assessment.verdict.playable() && assessment.wellFormed && !assessment.missed.empty()) {
    if (const double miss = missOf(*game_, targets, assessment.targeted); miss < leastMiss_)
      std::tie(leastMiss_, nearest_) = std::pair(miss, assessment.targeted);
  }
  if (sinceKept_.usable.count < patience_) return false;
  if (leastMiss_ < HUGE_VAL) refuse(describeMiss(*game_, targets, counted(patience_, "sample"), nearest_));
  refuse("gave up after ", grouped(patience_), " samples in a row with no usable level (",
         grouped(sinceKept_.playable.hits), " playable, ", grouped(sinceKept_.correct.hits),
         " with the count asked for, ", grouped(sinceKept_.wellFormed.hits),
         " well-formed); ask for something nearer to what the model was trained on");
}

}  // namespace tw
