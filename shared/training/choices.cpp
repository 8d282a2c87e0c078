#include "shared/training/choices.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "shared/judge/judge.hpp"
#include "shared/model/requests.hpp"
#include "shared/planner/teacher.hpp"

namespace tw {
namespace {

constexpr std::size_t kLevelsOnCard = 1000;
constexpr int kLevelsPerJob = 32;
constexpr int kJobsAtOnce = 8;
// Of the levels, so many in a hundred are shown once more in each of these ways.
constexpr int kFilledIn = 25;
constexpr int kContinued = 8;

int imagesOf(const Game& game) {
  if (!game.allowsMirroring()) return 1;
  if (!game.allowsTransposing()) return 2;
  return game.rows == game.columns ? 8 : 4;
}

Level imageOf(Level level, int number) {
  if (number % 2 == 1) level = level.mirrored();
  if (number / 2 % 2 == 1) level = level.transposed().mirrored().transposed();
  return number / 4 == 1 ? level.transposed() : level;
}

/// Empty if the level is not playable.
std::vector<float> valuesOf(Judge& judge, const Level& level, std::span<const int> measures) {
  if (!judge(level).playable()) return {};
  Targets wanted;
  for (const int measure : measures) wanted.push_back({measure});
  const Measurements all = judge.measure(level, wanted);
  std::vector<float> values;
  for (const int measure : measures)
    values.push_back(static_cast<float>(std::round(100 * all[measure].value_or(0)) / 100));
  return values;
}

Brief keeping(const Game& game, const Level& level, std::vector<float> values,
              const std::function<bool(Position)>& kept) {
  Brief brief{std::move(values)};
  for (int i = 0; i < level.size(); ++i)
    brief.allowed.push_back(kept(level.position(i)) ? game.setOf(level.tiles[i]) : game.allTiles());
  return brief;
}

Brief toFillIn(const Game& game, const Level& level, std::vector<float> values, Random& random) {
  const auto span = [&](int length) {
    const int size = 1 + random.below(length);
    const int first = std::clamp(random.below(length + size) - size, 0, length - size);
    return Range{first, first + size - 1};
  };
  const Range columns = span(level.columns);
  const Range rows = random.below(3) == 0 ? span(level.rows) : Range{0, level.rows - 1};
  const auto kept = [&](Position at) { return !columns.contains(at.column) || !rows.contains(at.row); };
  Brief brief = keeping(game, level, std::move(values), kept);
  brief.routed = false;
  for (const Position at : level.findAny(game.symbolsOf(game.markTiles() | game.is.key)))
    brief.placed |= kept(at) ? 0 : game.setOf(level[at]);
  return brief;
}

Brief toContinue(const Game& game, const Level& level, std::vector<float> values, Random& random) {
  const Position start = level.findAny(game.symbolsOf(game.is.start)).front();
  const bool upwards = game.isClimb() && random.below(2) == 0;
  return keeping(game, level, std::move(values),
                 [&](Position at) { return upwards ? at.row >= start.row : at.column <= start.column; });
}

}  // namespace

void Choices::add(const Draft& draft, int option) {
  answers_.push_back({draft.question(), option});
  width_ = draft.planner().facts;
  facts_.resize(facts_.size() + width_);
  observe(draft, std::span(facts_).last(width_));
}

void Choices::add(const Choices& more) {
  answers_.insert(answers_.end(), more.answers_.begin(), more.answers_.end());
  facts_.insert(facts_.end(), more.facts_.begin(), more.facts_.end());
  width_ = std::max(width_, more.width_);
}

Demonstrations demonstrate(const Planner& planner, std::span<const Level> levels, std::size_t most,
                           std::uint32_t seed, const Parallel& parallel) {
  const Game& game = planner.game;
  std::vector<int> measures;
  for (const Told& told : planner.told) measures.push_back(told.measure);
  std::vector<int> order(levels.size() * imagesOf(game));
  std::iota(order.begin(), order.end(), 0);
  Random(seed).shuffle(order);

  const auto demonstrateSome = [&](std::size_t first, Demonstrations& some) {
    Judge judge(game);
    Teacher teacher(planner);
    const Teacher::Pupil pupil = [&](const Draft& draft, int option) {
      some.byStage[draft.question().choice == Choice::kTile ? 1 : 0].add(draft, option);
    };
    for (std::size_t i = first; i < std::min(order.size(), first + kLevelsPerJob); ++i) {
      const Level level =
          imageOf(levels[order[i] % levels.size()], order[i] / static_cast<int>(levels.size()));
      const std::vector<float> values = valuesOf(judge, level, measures);
      if (values.empty() || !teacher.teach(level, {values}, pupil)) continue;
      ++some.levels;
      Random random(seed, i);
      if (random.below(100) < kFilledIn) teacher.teach(level, toFillIn(game, level, values, random), pupil);
      if (random.below(100) < kContinued)
        teacher.teach(level, toContinue(game, level, values, random), pupil);
    }
  };
  Demonstrations all;
  for (std::size_t first = 0; first < order.size() && all.size() < most;
       first += std::size_t{kJobsAtOnce} * kLevelsPerJob) {
    std::array<Demonstrations, kJobsAtOnce> parts;
    parallel(kJobsAtOnce, [&](int job) {
      demonstrateSome(first + static_cast<std::size_t>(job) * kLevelsPerJob, parts[job]);
    });
    for (const Demonstrations& part : parts) {
      for (std::size_t stage = 0; stage < all.byStage.size(); ++stage)
        all.byStage[stage].add(part.byStage[stage]);
      all.levels += part.levels;
    }
  }
  if (all.levels == 0)
    refuse("the game's moves solve none of the corpus's levels, so a planner has no route to learn from");
  return all;
}

void describeCorpus(Model& model, std::span<const Level> levels) {
  Judge judge(model.game);
  std::vector<float>& all = model.card.corpusValues;
  const std::size_t count = std::min(kLevelsOnCard, levels.size());
  for (std::size_t i = 0; i < count; ++i)
    std::ranges::copy(valuesOf(judge, levels[i * levels.size() / count], model.card.targets),
                      std::back_inserter(all));
  if (model.game.hasGravity()) {
    std::vector<Level> images(levels.begin(), levels.end());
    for (const Level& level : model.game.allowsMirroring() ? levels : std::span<const Level>())
      images.push_back(level.mirrored());
    model.card.windows = Windows::learn(images);
  }
  const Planner planner = plannerOf(model);
  std::tie(model.card.facts, model.card.options) = std::pair(planner.facts, planner.options);
}

}  // namespace tw
