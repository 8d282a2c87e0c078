#include "native/experiment/experiment_data.hpp"

#include <algorithm>
#include <unordered_set>

#include "native/experiment/lock.hpp"
#include "native/onnx/runtime.hpp"
#include "shared/base/bytes.hpp"

namespace tw {
namespace {

namespace fs = std::filesystem;

constexpr std::uint32_t kPracticeSeed = 1;
constexpr std::uint32_t kUnseenSeed = 4000;

/// The training program holds all the code that a job runs, with every setting that the description lacks.
const std::string& programHash() {
  static const std::string hash = contentHash(readFile(programFolder() / "tilewright-train", SIZE_MAX));
  return hash;
}

}  // namespace

ExperimentData::ExperimentData(const Experiment& experiment, const std::string& game, const Path& work)
    : experiment_(experiment), folder_(game) {
  std::string recipe = text(programHash(), folder_.document, experiment.corpusPerClass);
  if (!folder_.needRecipe().hills && fs::exists(folder_.example()))
    recipe += readFile(folder_.example(), kMaxDocumentBytes);
  for (const TestPlan& test : experiment.tests) recipe += identify(test.levels);
  work_ = work / text(folder_.game.name, '-', contentHash(recipe));
}

std::string ExperimentData::identify(const Mix& mix) {
  std::string sources;
  for (const auto& [source, share] : mix)
    sources += text(fixed(share, 6), source == kProcedural ? "" : model(source).hash, ' ');
  return contentHash(sources);
}

const ExperimentData::SourceModel& ExperimentData::model(const std::string& source) {
  const std::scoped_lock lock(mutex_);
  if (const auto known = models_.find(source); known != models_.end()) return known->second;
  ModelFile file(isModelFile(source) ? Path(source) : Path(folder_.game.name) / source);
  if (!file.model.game.playsLike(folder_.game))
    refuse(file.name, ": is a model of ", file.model.game.title, ", not of ", folder_.game.title);
  checkRequest(file.model, {});
  std::string hash = contentHash(file.bytes);
  return models_.emplace(source, SourceModel{std::move(file), std::move(hash)}).first->second;
}

Corpus ExperimentData::corpusOf(int perClass, std::uint32_t seed) const {
  const Path done = work_ / text("corpus-", perClass, "-seed", seed);
  if (const Lock lock(done); !fs::exists(done)) {
    const Path part = done.string() + ".part";
    makeCorpus(folder_, folder_.example(), perClass, seed, part);
    fs::rename(part, done);
  }
  return loadCorpus(folder_, done, true);
}

std::vector<Level> ExperimentData::levelsFrom(const std::string& source, int perClass, std::uint32_t seed) {
  if (source == kProcedural) return levelsOf(corpusOf(perClass, seed), true);
  const SourceModel& generator = model(source);
  const Path file = work_ / text("levels-", generator.hash, '-', perClass, "-seed", seed, ".lvl.gz");
  if (const Lock lock(file); !fs::exists(file)) {
    const int count = perClass * std::max(1, static_cast<int>(folder_.recipe.classes.size()));
    writeFile(file,
              gzip(toStoredText(Generator(generator.file).generate({.seed = seed, .raw = true}, 0, count))));
  }
  return loadLevels({file}, folder_.game.alphabet());
}

const Corpus& ExperimentData::corpus() {
  const std::scoped_lock lock(mutex_);
  if (corpus_.empty()) corpus_ = corpusOf(experiment_.corpusPerClass, kPracticeSeed);
  return corpus_;
}

const std::vector<Level>& ExperimentData::pool(const std::string& source) {
  const std::scoped_lock lock(mutex_);
  std::vector<Level>& levels = pools_[source];
  if (!levels.empty()) return levels;
  levels = levelsFrom(source, experiment_.corpusPerClass, kPracticeSeed);
  for (const std::vector<Level>& test : tests())
    std::erase_if(levels, [&](const Level& level) { return std::ranges::count(test, level) > 0; });
  return levels;
}

std::vector<LevelSource> ExperimentData::practice(const Mix& mix) {
  std::vector<LevelSource> sources;
  for (const auto& [source, share] : mix) sources.push_back({share, pool(source)});
  return sources;
}

const std::vector<std::vector<Level>>& ExperimentData::tests() {
  const std::scoped_lock lock(mutex_);
  if (!tests_.empty()) return tests_;
  // By content, since other seeds can give the same level.
  std::unordered_set<std::string> seen;
  for (Level& level : levelsOf(corpus(), true)) seen.insert(std::move(level.tiles));
  Random random(kUnseenSeed);
  std::map<std::string, std::vector<Level>> candidates;
  const auto takeUnseen = [&](const std::string& source) {
    if (!candidates.contains(source)) {
      const auto needed = 2 * experiment_.tests.size() * experiment_.samples /
                          std::max<std::size_t>(1, folder_.recipe.classes.size());
      candidates[source] = levelsFrom(source, static_cast<int>(needed) + 1, kUnseenSeed);
      random.shuffle(candidates[source]);
    }
    for (std::vector<Level>& left = candidates[source]; !left.empty(); left.pop_back()) {
      if (seen.insert(left.back().tiles).second) return left.back();
    }
    refuse("'", source, "' repeats itself too much to give ", experiment_.samples, " unseen levels a test");
  };
  std::vector<std::vector<Level>> made;
  for (const TestPlan& test : experiment_.tests) {
    std::vector<LevelSource> shares;
    for (const auto& [source, share] : test.levels) shares.push_back({share});
    for (std::vector<Level>& levels = made.emplace_back(); std::ssize(levels) < experiment_.samples;)
      levels.push_back(takeUnseen(test.levels[&pickByShare(shares, random) - shares.data()].first));
  }
  return tests_ = std::move(made);
}

}  // namespace tw
