#include "shared/training/planner_training.hpp"

#include <algorithm>
#include <cmath>

#include "shared/judge/targets.hpp"
#include "shared/model/planner_sampler.hpp"

namespace tw {
namespace {

constexpr int kUpdatesPerStep = 4;
constexpr int kChoicesPerShard = 1024;  // in an update
constexpr std::size_t kMostDemonstrated = 4'000'000;
/// A smaller corpus would be learned by heart, so up to this share of its facts is left out at random.
constexpr float kEnoughDemonstrated = 1e6;
constexpr float kMostDropout = 0.4F;
constexpr float kLeastPlentyToAim = 0.5F;
constexpr double kPositivesOnlyShare = 0.35;  // of the steps
constexpr double kRate = 6e-3;
constexpr double kWarmUpUpdates = 100;
constexpr double kDecayShare = 0.8;
/// Its gradient shrinks as fast as it grows, so the optimiser must forget as fast.
constexpr Adam::Settings kOfTrust{.rate = 20, .secondDecay = 0.9F};
/// One choice in so many has only its answer hinted. Otherwise the network would learn the usual hints by
/// heart, and ignore the unusual ones.
constexpr int kGivenAwayEvery = 32;
constexpr float kWeightDecay = 0.05F;
/// Samples that share a request, and so serve as each other's baseline.
constexpr int kGroup = 4;
constexpr int kChoicesRolledOut = 6000;  // by a shard, in a step
/// In nats, beside the likelihood of one corpus level.
constexpr float kCostOfMiss = 20;
constexpr float kCostOfFlaw = 60;
/// The more samples fail, the further the regrets are scaled down from this spread, or their noise would
/// drown the corpus.
constexpr float kLargestSpread = 9;

/// From 0 to 1.
float plentyOf(const Demonstrations& demonstrations) {
  return std::min(1.F, static_cast<float>(demonstrations.size()) / kEnoughDemonstrated);
}

}  // namespace

PlannerTraining::PlannerTraining(const Model& model, const Reference& corpus,
                                 const std::function<std::unique_ptr<Backend>()>& makeBackend,
                                 Parallel parallel)
    : model_(model),
      corpus_(corpus),
      parallel_(std::move(parallel)),
      planner_(plannerOf(model)),
      network_(planner_, model.card.planner, Random(model.card.seed)),
      demonstrations_(
          demonstrate(planner_, corpus.levels(),
                      std::min<std::uint64_t>(kMostDemonstrated, std::uint64_t{kUpdatesPerStep} * kShards *
                                                                     kChoicesPerShard * model.card.steps),
                      model.card.seed, parallel_)) {
  std::vector<std::vector<float>> gradients;
  for (const Parameter& parameter : network_.parameters()) {
    optimisers_.emplace_back(parameter.values.size(),
                             parameter.name == kTrust
                                 ? kOfTrust
                                 : Adam::Settings{.weightDecay = parameter.rows == 0 ? 0 : kWeightDecay});
    gradients.emplace_back(parameter.values.size());
  }
  for (int shard = 0; shard < kShards; ++shard)
    shards_.push_back({makeBackend(), Call(model, 0), Assessor(model.game, model.card.pairs), gradients});
}

std::vector<std::span<float>> PlannerTraining::state() {
  std::vector<std::span<float>> all;
  for (Parameter& parameter : network_.parameters()) all.emplace_back(parameter.values);
  for (Adam& optimiser : optimisers_) all.push_back(optimiser.state());
  return all;
}

float PlannerTraining::costOf(Shard& shard, const Level& level, std::span<const float> values) const {
  const Game& game = model_.game;
  const Assessment assessment =
      shard.assess({.level = level,
                    .targets = toText(game, withUsualLimits(model_, CorpusValues(model_).around(values)))});
  shard.onTarget.add(assessment.usable());
  const bool miscounted =
      !model_.card.classes.empty() && std::ranges::count(assessment.missed, game.featureIndex) > 0;
  const bool inStyle =
      assessment.wellFormed && (!corpus_.windows() || corpus_.windows()->holdsAllOf(game, level));
  if (!assessment.verdict.playable() || miscounted || !inStyle) return kCostOfFlaw;
  // A small corpus cannot hold the network to its look against this cost, and it would meet its targets with
  // scraps.
  return assessment.correct || plentyOf(demonstrations_) < kLeastPlentyToAim ? 0 : kCostOfMiss;
}

void PlannerTraining::rollOut(Shard& shard, Random random) const {
  const CorpusValues values(model_);
  const auto groups = std::max<std::size_t>(
      kUpdatesPerStep, kChoicesRolledOut * demonstrations_.levels / demonstrations_.size() / kGroup);
  std::vector<Draft> drafts;
  for (std::size_t group = 0; group < groups; ++group) {
    const std::span asked = values.of(random.below(values.count()));
    drafts.insert(drafts.end(), kGroup, Draft(planner_, {{asked.begin(), asked.end()}}));
  }
  shard.rollouts.resize(drafts.size());
  for (std::vector<std::size_t> active;; active.clear()) {
    for (std::size_t i = 0; i < drafts.size(); ++i) {
      if (!drafts[i].finished()) active.push_back(i);
    }
    if (active.empty()) break;
    shard.call.resize(static_cast<int>(active.size()));
    for (int lane = 0; lane < shard.call.batch; ++lane) {
      Choices& choices = shard.rollouts[active[lane]].choices;
      choices.add(drafts[active[lane]], 0);
      askForChoice(choices.factsOf(choices.size() - 1), drafts[active[lane]].question(), 1, random,
                   shard.call, lane);
    }
    network_.run(*shard.backend, shard.call);
    for (int lane = 0; lane < shard.call.batch; ++lane) {
      Draft& draft = drafts[active[lane]];
      const int option = readChoice(draft, shard.call, lane);
      shard.rollouts[active[lane]].choices.answerLast(option);
      draft.choose(option);
    }
  }
  for (std::size_t first = 0; first < drafts.size(); first += kGroup) {
    std::array<float, kGroup> costs{};
    float sum = 0;
    for (int i = 0; i < kGroup; ++i)
      sum += costs[i] = costOf(shard, drafts[first + i].level(), drafts[first + i].brief().values);
    for (int i = 0; i < kGroup; ++i)
      shard.rollouts[first + i].regret = costs[i] - (sum - costs[i]) / (kGroup - 1);
  }
  float squares = 0;
  for (const Rollout& rollout : shard.rollouts) squares += rollout.regret * rollout.regret;
  const float spread = std::sqrt(squares / static_cast<float>(shard.rollouts.size()));
  const auto most = static_cast<float>(kLargestSpread * std::max(0.2, shard.onTarget.share()));
  for (Rollout& rollout : shard.rollouts) rollout.regret *= most / std::max(most, spread);
}

void PlannerTraining::differentiate(Shard& shard, int update, Random random) const {
  Call& call = shard.call;
  Tensor chosen{{"chosen", 1}};
  Tensor weights{{"weights", 1}};
  std::vector<Fact> facts(planner_.facts);
  const float dropout = kMostDropout * (1 - plentyOf(demonstrations_));
  call.resize(0);
  const auto add = [&](const Choices& choices, std::size_t index, float weight, bool known) {
    auto [question, option] = choices[index];
    // Where the corpus departs from the hints, it is the hints that are wrong, and no reason to distrust all.
    if (known)
      question.hints = only(option) | (chosen.values.size() % kGivenAwayEvery == 0 ? 0 : question.hints);
    if (const int lane = static_cast<int>(chosen.values.size()); lane == call.batch)
      call.resize(lane + kChoicesPerShard);
    std::ranges::copy(choices.factsOf(index), facts.begin());
    for (Fact& fact : known&& dropout > 0 ? std::span(facts) : std::span<Fact>())
      fact = random.uniform() < dropout ? kNoFact : fact;
    writeChoice(facts, question, call, static_cast<int>(chosen.values.size()));
    chosen.values.push_back(static_cast<float>(option));
    weights.values.push_back(weight);
  };
  const float perChoice = static_cast<float>(demonstrations_.size()) /
                          static_cast<float>(demonstrations_.levels * kChoicesPerShard);
  const auto& [ofPlan, ofTiles] = demonstrations_.byStage;
  const double planShare =
      std::max(0.4, static_cast<double>(ofPlan.size()) / static_cast<double>(demonstrations_.size()));
  for (int i = 0; i < kChoicesPerShard; ++i) {
    const Choices& choices = i < planShare * kChoicesPerShard ? ofPlan : ofTiles;
    add(choices, random.below(static_cast<std::int64_t>(choices.size())), -perChoice, true);
  }
  // The policy gradient of the cost of failures. Each update takes its share of the groups.
  for (std::size_t i = 0; i < shard.rollouts.size(); ++i) {
    const auto& [choices, regret] = shard.rollouts[i];
    if (regret == 0 || std::cmp_not_equal(i / kGroup % kUpdatesPerStep, update)) continue;
    for (std::size_t index = 0; index < choices.size(); ++index)
      add(choices, index, regret * kUpdatesPerStep / static_cast<float>(shard.rollouts.size()), false);
  }
  call.resize(static_cast<int>(chosen.values.size()));

  Backend& backend = *shard.backend;
  backend.begin(true);
  const Node likelihoods = backend.logLikelihood(network_.logits(backend, call), backend.input(chosen));
  backend.differentiate(backend.multiply(likelihoods, backend.input(weights)), shard.gradients);
  backend.read(likelihoods, chosen.values);
  for (int i = 0; i < kChoicesPerShard; ++i) shard.surprise -= chosen.values[i] * perChoice;
}

void PlannerTraining::update(int number) {
  const double progress = static_cast<double>(number) / (1.0 * kUpdatesPerStep * model_.card.steps);
  const auto rate = static_cast<float>(
      kRate * std::min({(number + 1) / kWarmUpUpdates, 1.0, (1 - progress) / kDecayShare}));
  for (std::size_t i = 0; i < optimisers_.size(); ++i) {
    Parameter& parameter = network_.parameters()[i];
    // The failures' noise would wear the trust away.
    if (parameter.name == kTrust && !shards_.front().rollouts.empty()) continue;
    std::vector<float>& gradient = shards_.front().gradients[i];
    for (const Shard& other : std::span(shards_).subspan(1))
      std::ranges::transform(gradient, other.gradients[i], gradient.begin(), std::plus());
    if (i == 0)
      std::fill_n(gradient.begin() + std::ptrdiff_t{kNoFact} * parameter.columns, parameter.columns, 0.F);
    optimisers_[i].update(parameter.values, gradient, number, rate);
  }
}

std::string PlannerTraining::step(int number, Random& random) {
  for (Shard& shard : shards_) {
    shard.rollouts.clear();
    shard.onTarget = {};
    shard.surprise = 0;
  }
  const bool withNegatives = number >= kPositivesOnlyShare * model_.card.steps && model_.card.recipe == "own";
  for (int part = 0; part < kUpdatesPerStep; ++part) {
    parallel_(kShards, [&, seed = random.next()](int shard) {
      if (part == 0 && withNegatives) rollOut(shards_[shard], Random(seed, kShards + shard));
      differentiate(shards_[shard], part, Random(seed, shard));
    });
    update(kUpdatesPerStep * number + part);
  }
  double surprise = 0;
  Rate onTarget;
  for (const Shard& shard : shards_) {
    surprise += shard.surprise / (kShards * kUpdatesPerStep);
    onTarget += shard.onTarget;
  }
  return text(fixed(surprise, 1), " nats a level",
              withNegatives
                  ? text(", ", onTarget.count - onTarget.hits, " of ", onTarget.count, " samples failed")
                  : "");
}

}  // namespace tw
