#include "shared/model/planner_sampler.hpp"

#include <algorithm>
#include <cmath>

#include "shared/judge/targets.hpp"
#include "shared/model/canvas.hpp"
#include "shared/model/kept_tiles.hpp"
#include "shared/model/requests.hpp"

namespace tw {
namespace {

const Draft* finishedDraft(const std::optional<Draft>& draft) {
  return draft && draft->finished() ? &*draft : nullptr;
}

// In the order of Model::inputs().
enum Input : std::uint8_t { kFacts, kDoubts, kNoise };

constexpr float kNever = -1e6F;
/// A stretch that fails so often is given up, and the one before it is made again.
constexpr int kTriesOfStretch = 6;
constexpr int kSpareTries = 16;

struct Lane {
  Random random;
  Sample sample;
  Targets targets;  // with the count, if one is asked for
  std::optional<Draft> draft;

  // For a level of another size, or with kept tiles
  std::vector<Canvas> canvases;  // the present one last, after the one before
  Canvas::Stretch stretch;
  int tries = 0;
  int failures = 0;  // of this stretch
};

class PlannerSampler : public Sampler {
 public:
  PlannerSampler(const Model& model, const Request& request, std::int64_t first, int count)
      : model_(model),
        game_(model.game),
        planner_(plannerOf(model)),
        request_(request),
        requests_(model, request),
        values_(model),
        assess_(game_, model.card.pairs),
        call_(model, count),
        facts_(planner_.facts) {
    if (planner_.facts != model.card.facts || planner_.options != model.card.options)
      refuse("the model's inputs do not fit its game");
    const Level blank = request.keep.value_or(
        Level::filled(rowsOf(game_, request), columnsOf(game_, request), game_.undecided));
    std::optional<Canvas> canvas;
    if (request.keep || blank.size() != game_.rows * game_.columns) canvas.emplace(game_, blank);
    if (canvas && request.keep) {
      KeptTiles kept(game_, model.card.pairs, blank, request.features);
      keptFeatures_ = static_cast<int>(kept.features.size());
      if (!canvas->growing()) canvas.emplace(game_, std::move(kept.forced));
    }
    segments_ = static_cast<double>(blank.size()) / (game_.rows * game_.columns);
    lanes_.reserve(count);
    for (std::int64_t number = first; number < first + count; ++number) {
      Lane& lane = lanes_.emplace_back(
          Lane{.random = Random(request.seed, number), .targets = requests_.targetsOf(number)});
      lane.sample = {.asked = countAskedOf(lane.targets, number), .targets = toText(game_, lane.targets)};
      if (const auto asked = lane.sample.asked)
        lane.targets.push_back({game_.featureIndex, 1.0 * *asked, 1.0 * *asked});
      if (canvas) lane.canvases = {*canvas};
      begin(lane);
    }
  }

  Call* next() override {
    for (int i = 0; i < std::ssize(active_); ++i) {
      if (std::optional<Draft>& draft = active_[i]->draft) draft->choose(readChoice(*draft, call_, i));
    }
    active_.clear();
    for (Lane& lane : lanes_) {
      while (const Draft* draft = finishedDraft(lane.draft)) take(lane, Level(draft->level()));
      if (lane.draft) active_.push_back(&lane);
    }
    call_.resize(static_cast<int>(active_.size()));
    for (int i = 0; i < std::ssize(active_); ++i) {
      const std::optional<Draft>& draft = active_[i]->draft;
      if (!draft) continue;
      observe(*draft, facts_);
      askForChoice(facts_, draft->question(), request_.temperature, active_[i]->random, call_, i);
    }
    return active_.empty() ? nullptr : &call_;
  }

  std::vector<Sample> samples() const override {
    std::vector<Sample> all;
    all.reserve(lanes_.size());
    for (const Lane& lane : lanes_) all.push_back(lane.sample);
    return all;
  }
  std::int64_t judgeCalls() const override { return judgeCalls_; }

 private:
  /// With no other request, each class in turn, and as many more as the level is larger.
  std::optional<int> countAskedOf(const Targets& targets, std::int64_t number) const {
    const std::vector<int>& classes = model_.card.classes;
    if (request_.features || !targets.empty() || requests_.curve() || classes.empty() ||
        (request_.keep && request_.anyCount))
      return request_.features;
    return std::max(keptFeatures_, static_cast<int>(classes[number % std::ssize(classes)] * segments_));
  }

  int countIn(const Level& level, const Told& told) const {
    const Measure& measure = game_.measures[told.measure];
    return static_cast<int>(measure.kind->take({game_, level}, measure).value_or(0));
  }

  /// The stretch's share of the level's targets.
  std::vector<float> valuesForStretch(Lane& lane) {
    const Canvas::Stretch& stretch = lane.stretch;
    const auto isCount = [&](const Told& told) {
      return told.tally == Told::Tally::kTiles || told.tally == Told::Tally::kStamps;
    };
    Targets own;
    for (const Told& told : planner_.told) {
      const Limit* target = targetFor(lane.targets, told.measure);
      if (const auto& curve = requests_.curve(); curve && curve->measure == told.measure) {
        const double value = curve->at(stretch.middle);
        own.push_back(
            around(game_, told.measure, game_.measures[told.measure].isWhole() ? std::round(value) : value));
      } else if (target != nullptr && isCount(told)) {
        const double wanted = std::isinf(target->most) ? target->least : (target->least + target->most) / 2;
        const double owed = std::max(0.0, std::round(wanted) - countIn(lane.canvases.back().level(), told));
        const double count =
            countIn(stretch.kept, told) + std::floor(owed * stretch.share + lane.random.uniform());
        own.push_back({told.measure, count, count});
      } else if (target != nullptr) {
        const double parts = game_.measures[told.measure].isWhole() ? std::max(1.0, segments_) : 1;
        own.push_back({told.measure, target->least / parts, target->most / parts});
      }
    }
    std::vector<float> values = values_.draw(own, lane.random);
    for (std::size_t i = 0; i < values.size(); ++i) {
      const Told& told = planner_.told[i];
      const bool asked = targetFor(own, told.measure) != nullptr;
      if (told.tally == Told::Tally::kNone || (asked && (isCount(told) || segments_ <= 1))) continue;
      const double part =
          isCount(told) ? stretch.fresh : 1 - static_cast<double>(stretch.lead) / game_.columns;
      values[i] = static_cast<float>(std::floor(values[i] * part + lane.random.uniform()) +
                                     (isCount(told) ? countIn(stretch.kept, told) : 0));
    }
    return values;
  }

  void begin(Lane& lane) {
    Brief brief;
    if (lane.canvases.empty()) {
      Targets targets = lane.targets;
      if (const auto& curve = requests_.curve())
        targets.push_back(around(game_, curve->measure, curve->at(0.5)));
      // At no temperature there is no luck in the values either.
      Random none(0);
      brief.values = values_.draw(targets, request_.temperature == 0 ? none : lane.random);
    } else if (lane.canvases.back().finished()) {
      lane.sample.level = lane.canvases.back().level();
      return;
    } else {
      lane.stretch = lane.canvases.back().next();
      brief = lane.stretch.brief;
      brief.values = valuesForStretch(lane);
    }
    lane.draft.emplace(planner_, std::move(brief));
  }

  bool isSound(const Lane& lane, const Level& made, const Canvas& after) {
    const Level& level = after.level();
    if (after.finished() && !assess_({level, lane.sample.asked}).usable()) return false;
    for (int i = 0; i < made.size(); ++i) {
      const Position at = lane.stretch.corner + made.position(i);
      if (level.contains(at) && level[at] != game_.undecided &&
          !game_.among(tilesThatFit(game_, model_.card.pairs, level, at), level[at]))
        return false;
    }
    if (!lane.stretch.brief.routed) return true;
    Judge& judge = assess_.judge();
    const Outcome outcome = judge(made).outcome;
    const auto& curve = requests_.curve();
    if (!curve || lane.failures >= kTriesOfStretch / 2)
      return outcome == Outcome::kPlayable || outcome == Outcome::kOutsideLimits;
    const Targets onCurve{around(game_, curve->measure, curve->at(lane.stretch.middle))};
    return outcome == Outcome::kPlayable && missOf(game_, onCurve, judge.measure(made, onCurve)) == 0;
  }

  void take(Lane& lane, Level made) {
    judgeCalls_ += lane.draft ? lane.draft->route().puzzle().solves() : 0;
    lane.draft.reset();
    if (lane.canvases.empty()) {
      lane.sample.level = std::move(made);
      return;
    }
    Canvas after = lane.canvases.back();
    after.paste(lane.stretch, made);
    const bool spent = request_.raw || ++lane.tries > kSpareTries + kTriesOfStretch * segments_;
    if (spent || isSound(lane, made, after)) {
      lane.canvases = {std::move(lane.canvases.back()), std::move(after)};
      lane.failures = 0;
    } else if (++lane.failures >= kTriesOfStretch && lane.canvases.size() > 1) {
      lane.canvases.pop_back();
      lane.failures = 0;
    }
    begin(lane);
  }

  const Model& model_;
  const Game& game_;
  Planner planner_;
  Request request_;
  Requests requests_;
  CorpusValues values_;
  Assessor assess_;
  Call call_;
  std::vector<Fact> facts_;
  std::vector<Lane> lanes_;
  std::vector<Lane*> active_;  // in the order of the call's lanes
  double segments_ = 1;        // how many levels of the game's size one is
  int keptFeatures_ = 0;
  std::int64_t judgeCalls_ = 0;
};

}  // namespace

std::unique_ptr<Sampler> startPlannerSampler(const Model& model, const Request& request, std::int64_t first,
                                             int count) {
  return std::make_unique<PlannerSampler>(model, request, first, count);
}

void writeChoice(std::span<const Fact> facts, const Question& question, Call& call, int lane) {
  std::ranges::copy(facts, call.inputs[kFacts].row(lane).begin());
  const std::span doubts = call.inputs[kDoubts].row(lane);
  const std::span noise = call.inputs[kNoise].row(lane);
  std::ranges::fill(doubts, 0.F);
  for (int option = 0; option < question.options; ++option)
    doubts[option] = has(question.hints, option) ? 0 : -1;
  std::fill(std::fill_n(noise.begin(), question.options, 0.F), noise.end(), kNever);
}

void askForChoice(std::span<const Fact> facts, const Question& question, float temperature, Random& random,
                  Call& call, int lane) {
  writeChoice(facts, question, call, lane);
  random.gumbel(call.inputs[kNoise].row(lane).first(question.options), temperature);
}

int readChoice(const Draft& draft, Call& call, int lane) {
  const float option = call.outputs[0].row(lane)[0];
  if (std::isnan(option) || option < 0 || option >= static_cast<float>(draft.question().options))
    refuse("the model chose an option that it was not offered");
  return static_cast<int>(option);
}

}  // namespace tw
