#include "shared/model/requests.hpp"

#include <algorithm>
#include <numeric>

#include "shared/judge/measures.hpp"
#include "shared/judge/targets.hpp"

namespace tw {
namespace {

/// So that a sample's request does not use up its noise.
constexpr std::uint64_t kRequestSeeds = std::uint64_t{1} << 40;
constexpr std::size_t kFewestNear = 8;
constexpr std::size_t kAimsKept = 16;

Curve readCurve(const Game& game, std::string_view line) {
  constexpr std::string_view kPlace = "the curve";
  const std::size_t equals = line.find('=');
  if (equals == std::string_view::npos || equals + 1 == line.size())
    refuse(kPlace, ": '", printable(line), "' is not NAME=VALUE,VALUE,...");
  Curve curve{needMeasure(game, line.substr(0, equals), kPlace)};
  for (const std::string_view value : split(line.substr(equals + 1), ','))
    curve.values.push_back(parseValue(game.measures[curve.measure], trimmed(value), kPlace));
  return curve;
}

}  // namespace

Targets extentsOf(const Card& card) {
  if (card.corpusValues.empty()) return card.can().measures ? card.search.ranges : Targets();
  Targets extents;
  for (const int measure : card.targets) extents.push_back({measure, HUGE_VAL, 0});
  for (std::size_t i = 0; i < card.corpusValues.size(); ++i) {
    Limit& extent = extents[i % extents.size()];
    extent = {extent.measure, std::min<double>(extent.least, card.corpusValues[i]),
              std::max<double>(extent.most, card.corpusValues[i])};
  }
  return extents;
}

Planner plannerOf(const Model& model) {
  const Card& card = model.card;
  std::vector<Told> told;
  for (const Limit& extent : extentsOf(card)) told.push_back({extent.measure, extent.most});
  return {model.game, card.pairs, card.windows, std::move(told), !card.classes.empty(), card.planner.packing};
}

Targets withUsualLimits(const Model& model, Targets targets) {
  for (const Limit& limit : model.card.search.limits) {
    if (targetFor(targets, limit.measure) == nullptr && !isSlow(model.game.measures[limit.measure]))
      targets.push_back(limit);
  }
  return targets;
}

double Curve::at(double share) const {
  const double place = std::clamp(share, 0.0, 1.0) * static_cast<double>(values.size() - 1);
  const auto before = static_cast<std::size_t>(place);
  return std::lerp(values[before], values[std::min(before + 1, values.size() - 1)],
                   place - std::floor(place));
}

Requests::Requests(const Model& model, const Request& request)
    : model_(&model),
      seed_(request.seed),
      countAsked_(request.features.has_value()),
      limited_(model.card.output() == Output::kChoice && !request.keep && request.curve.empty() &&
               columnsOf(model.game, request) * rowsOf(model.game, request) ==
                   model.game.rows * model.game.columns) {
  const Game& game = model.game;
  if (request.asks != kRandomRequests) {
    const std::string lines = request.asks + ';';
    for (const std::string_view line : split(lines, ';'))
      inTurn_.push_back(readTargets(game, line, "the request"));
  }
  if (request.curve.empty()) return;
  curve_ = readCurve(game, request.curve);
  if (std::ranges::count(model.card.targets, curve_->measure) == 0)
    refuse("the curve: this model is not told ", game.measures[curve_->measure].name,
           ", so it cannot follow a curve of it");
}

Targets Requests::targetsOf(std::int64_t number) const {
  const CorpusValues values(*model_);
  Targets targets =
      inTurn_.empty() ? values.around(values.of(Random(kRequestSeeds + seed_, number).below(values.count())))
                      : inTurn_[number % std::ssize(inTurn_)];
  if (!limited_) return targets;
  targets = withUsualLimits(*model_, std::move(targets));
  // A count that is asked for takes the place of its limit.
  if (countAsked_ && targetFor(model_->card.search.limits, model_->game.featureIndex) != nullptr)
    std::erase(targets, *targetFor(model_->card.search.limits, model_->game.featureIndex));
  return targets;
}

CorpusValues::CorpusValues(const Model& model) : model_(&model) {}

std::span<const float> CorpusValues::of(int level) const {
  const Card& card = model_->card;
  return std::span(card.corpusValues).subspan(level * card.targets.size(), card.targets.size());
}

Targets CorpusValues::around(std::span<const float> values) const {
  Targets targets;
  for (std::size_t i = 0; i < values.size(); ++i)
    targets.push_back(tw::around(model_->game, model_->card.targets[i], std::round(values[i] * 100.0) / 100));
  return targets;
}

Targets CorpusValues::aimsFor(const Targets& targets) const {
  Targets aims;
  for (const Limit& extent : extents_) {
    const Measure& measure = model_->game.measures[extent.measure];
    const Limit* target = targetFor(targets, extent.measure);
    if (target == nullptr) continue;
    // Nothing lies below 0, so that end needs no margin.
    const double width = target->most - target->least;
    const double margin = std::min(measure.tolerance, measure.isWhole() ? std::floor(width / 2) : width / 2);
    Limit aim{static_cast<int>(&extent - extents_.data()), target->least + margin, target->most - margin};
    if (target->least == 0)
      aim = {aim.measure, std::max(0.0, std::min(aim.least, target->most - measure.tolerance)),
             std::max(0.0, target->most - measure.tolerance)};
    // A count is kept track of, and so can go beyond the corpus's.
    const double most = measure.pattern.size() > 0 ? model_->game.rows * model_->game.columns : extent.most;
    const double least = measure.pattern.size() > 0 ? 0 : extent.least;
    aims.push_back({aim.measure, std::clamp(aim.least, least, most), std::clamp(aim.most, least, most)});
  }
  return aims;
}

std::vector<int> CorpusValues::levelsNear(const Targets& aims) const {
  std::vector<std::pair<double, int>> ranked;
  std::size_t hits = 0;
  for (int level = 0; level < count(); ++level) {
    double miss = 0;
    for (const auto& [i, least, most] : aims) {
      const double value = of(level)[i];
      miss +=
          std::max({0.0, least - value, value - most}) / std::max(1e-6, extents_[i].most - extents_[i].least);
    }
    hits += miss == 0 ? 1 : 0;
    ranked.emplace_back(miss, level);
  }
  const std::size_t kept = std::min(
      ranked.size(), hits > 0 && aims.size() == extents_.size() ? hits : std::max(hits, kFewestNear));
  std::ranges::partial_sort(ranked, ranked.begin() + static_cast<std::ptrdiff_t>(kept));
  std::vector<int> levels;
  for (std::size_t i = 0; i < kept; ++i) levels.push_back(ranked[i].second);
  return levels;
}

std::vector<float> CorpusValues::draw(const Targets& targets, Random& random) {
  if (extents_.empty()) extents_ = extentsOf(model_->card);
  const Targets aims = aimsFor(targets);
  auto known = std::ranges::find(near_, aims, &decltype(near_)::value_type::first);
  if (known == near_.end()) {
    if (near_.size() == kAimsKept) near_.clear();
    known = near_.emplace(near_.end(), aims, levelsNear(aims));
  }
  const std::span like = of(known->second[random.below(std::ssize(known->second))]);
  std::vector<float> values(like.begin(), like.end());
  for (const auto& [i, least, most] : aims)
    values[i] = static_cast<float>(std::clamp<double>(values[i], least, most));
  return values;
}

}  // namespace tw
