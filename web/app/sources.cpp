#include "web/app/sources.hpp"

#include <algorithm>

#include "shared/base/bytes.hpp"
#include "shared/base/random.hpp"
#include "shared/judge/measures.hpp"
#include "web/app/app.hpp"

namespace tw {
namespace {

constexpr std::size_t kCachesKept = 10;

using MakeSamples = std::function<std::shared_ptr<const Samples>()>;

/// Whether the screen sorts, filters or plots by a slow measure.
bool isThorough(const AppState& state, const Game& game) {
  const bool comparing = state.page == Page::kCompare;
  const bool mapping = state.page == Page::kMap;
  const auto slow = [&](std::string_view name) {
    const auto measure = game.findMeasure(name);
    return measure && isSlow(game.measures[*measure]);
  };
  return slow(comparing ? state.x
              : mapping ? state.across
                        : state.filter.measure) ||
         slow(comparing ? state.y
              : mapping ? state.up
                        : state.filter.sort);
}

std::shared_ptr<const Samples> shuffledCorpus(const LoadedCorpus& corpus, std::optional<int> features) {
  auto samples = std::make_shared<Samples>();
  for (const Level& level : corpus.reference.levels())
    samples->push_back({level, corpus.reference.game().countFeatures(level)});
  Random(1).shuffle(*samples);
  if (features) std::erase_if(*samples, [&](const Sample& sample) { return sample.asked != features; });
  return samples;
}

std::shared_ptr<const Samples> savedLevels(const Work& work, const Game& game, std::string_view list) {
  auto samples = std::make_shared<Samples>();
  for (const SharedDocument& saved :
       work.levels(list == kStarred ? Document::Kind::kStar : Document::Kind::kEdit, game.name)) {
    if (auto level = levelIn(*saved, game)) samples->push_back({std::move(*level)});
  }
  return samples;
}

/// Which pairs of tiles are well-formed matters to a view only through its verdicts.
void notePairs(App& app, const GameEntry& entry, const std::shared_ptr<SampleCache>& cache) {
  app.uses([&] {
    const SharedDocument file = entry.pairsFile();
    Ingredient ingredient{text(file ? file->title : "the corpus", ", which tells what is well-formed"), "",
                          file, Ingredient::Role::kDetail};
    if (!file && entry.corpus.exists()) return Ingredient{};
    for (const Judged& level : cache->head(INT32_MAX)) {
      if (!level.assessment.wellFormed)
        ingredient.fingerprint += text(label(level.assessment), level.sample.level.tiles);
    }
    return ingredient;
  });
}

std::shared_ptr<SampleCache> samplesOfList(App& app, const GameEntry& entry, const std::string& key,
                                           std::optional<int> features, Wait& wait, const MakeSamples& make) {
  const bool thorough = isThorough(app.state, *entry.game);
  auto cache = app.cache.get(text(entry.game->name, thorough ? '+' : ' ', key), {.features = features},
                             [&]() -> std::shared_ptr<SampleCache> {
                               const auto pairs = entry.pairs(wait);
                               std::shared_ptr<const Samples> samples = pairs ? make() : nullptr;
                               if (!pairs || !samples) return nullptr;
                               if (features && !samples->empty() && key != kCorpus) {
                                 const auto asked = std::make_shared<Samples>(*samples);
                                 for (Sample& sample : *asked) sample.asked = features;
                                 samples = asked;
                               }
                               return std::make_shared<SampleCache>(entry.game, *pairs, samples, thorough);
                             });
  if (cache) notePairs(app, entry, cache);
  return cache;
}

std::shared_ptr<SampleCache> samplesOfModel(App& app, const GameEntry& entry, const ModelEntry& model,
                                            Request request, Wait& wait) {
  // Unless flaws are redrawn, the samples are the same whichever of them are shown.
  if (!request.keep && request.columns == 0 && request.rows == 0) request.raw = false;
  const bool thorough = isThorough(app.state, *entry.game);
  app.uses([&] {
    return Ingredient{"the model " + model.label, model.name() + toMessage(SamplingJob{request}),
                      model.file.document()};
  });
  const auto make = [&]() -> std::shared_ptr<SampleCache> {
    if (SampleCache::isPrepared(model, request))
      return std::make_shared<SampleCache>(app.host, entry.game, model, Model{*entry.game, model.card},
                                           request, thorough);
    const auto loaded = model.file.get(wait);
    if (!loaded) return nullptr;
    if (request.keep) readLevels(toText(*request.keep), entry.game->partialAlphabet(), "the kept level");
    return std::make_shared<SampleCache>(app.host, entry.game, model, loaded->model, request, thorough);
  };
  return app.cache.get(text(entry.game->name, thorough ? '+' : ' ', model.name()), request, make);
}

/// Stars and edits travel as a file of levels.
Ingredient savedIngredient(const App& app, const GameEntry& entry, const std::string& source) {
  const std::string levelText = toStoredText(*savedLevels(app.work, *entry.game, source));
  if (levelText.empty())
    return {text("your empty list of ", source, " levels"), source, nullptr, Ingredient::Role::kPersonal};
  const auto file = std::make_shared<Document>(
      namedByContent(Document::Kind::kLevels, entry.game->name, sourceLabel(entry, source), levelText));
  return {text("your ", source, " levels"), file->name, file, Ingredient::Role::kSubject, source};
}

std::shared_ptr<SampleCache> findSamples(App& app, const GameEntry& entry, const std::string& source,
                                         Request request, Wait& wait) {
  if (const ModelEntry* model = entry.findModel(source))
    return samplesOfModel(app, entry, *model, std::move(request), wait);
  if (source == kCorpus) {
    if (!entry.corpus.exists())
      refuse(entry.game->title, " has no corpus here. Open its corpus.lvl.gz to see it");
    const auto corpus = corpusOf(app, entry, wait);
    return samplesOfList(app, entry, source, request.features, wait,
                         [&] { return corpus ? shuffledCorpus(*corpus, request.features) : nullptr; });
  }
  if (source == kStarred || source == kEdited) {
    app.uses([&] { return savedIngredient(app, entry, source); });
    return samplesOfList(app, entry, text(source, app.work.revision()), request.features, wait,
                         [&] { return savedLevels(app.work, *entry.game, source); });
  }
  const Listed<Samples>* file = findListed(entry.levelFiles, source);
  if (file == nullptr) {
    refuse("this link needs the ", source.starts_with("file.") ? "level file '" : "model '", source,
           "', which this site does not have. Open that file to see it");
  }
  app.uses([&] { return Ingredient{"the levels of " + file->title, source, file->file.document()}; });
  return samplesOfList(app, entry, source, request.features, wait, [&] { return file->file.get(wait); });
}

std::shared_ptr<SampleCache> orWait(Wait& wait, const std::function<std::shared_ptr<SampleCache>()>& find) {
  try {
    return find();
  } catch (const InputError& error) {
    wait = {.error = text("Cannot show these levels: ", error.what(), '.')};
    return nullptr;
  }
}

}  // namespace

std::vector<SourceChoice> sourcesOf(const GameEntry& entry, std::string_view current) {
  std::vector<SourceChoice> all;
  const auto addModels = [&](bool first) {
    for (const ModelEntry& model : entry.models) {
      const bool ownOrDefault = model.file.document() || &model == entry.models.data() ||
                                (model.listed && model.card.can().measures);
      if (ownOrDefault == first && (model.listed || model.name() == current))
        all.push_back({model.name(), model.label + (model.listed ? "" : " (earlier)")});
    }
  };
  // The many GANs come last, so that the rest is in sight without scrolling.
  addModels(true);
  if (entry.corpus.exists()) all.push_back({text(kCorpus), "Training corpus"});
  for (const Listed<Samples>& file : entry.levelFiles) all.push_back({file.name, file.title});
  all.push_back({text(kStarred), "Starred levels"});
  all.push_back({text(kEdited), "Edited levels"});
  addModels(false);
  return all;
}

std::string sourceLabel(const GameEntry& entry, std::string_view source) {
  const auto all = sourcesOf(entry, source);
  const auto found = std::ranges::find(all, source, &SourceChoice::name);
  return found == all.end() ? text(source) : found->label;
}

std::string defaultSource(const GameEntry& entry) {
  const ModelEntry* lstm = entry.findModel("lstm");
  return lstm != nullptr ? lstm->name() : sourcesOf(entry).front().name;
}

std::string pinned(const GameEntry& entry, const std::string& source) {
  const ModelEntry* model = entry.findModel(source);
  return model == nullptr ? source : model->name();
}

Show usualShow(const GameEntry& entry, std::string_view source) {
  const ModelEntry* model = entry.findModel(source);
  return model == nullptr || model->card.followsPaper() ? Show::kAll : Show::kUsable;
}

std::shared_ptr<SampleCache> RecentSamples::get(const std::string& key, const Request& request,
                                                const std::function<std::shared_ptr<SampleCache>()>& make) {
  const auto known = std::ranges::find_if(
      entries_, [&](const Entry& entry) { return entry.key == key && entry.request == request; });
  if (known != entries_.end()) {
    entries_.splice(entries_.begin(), entries_, known);
    return known->cache;
  }
  std::shared_ptr<SampleCache> cache = make();
  if (!cache) return nullptr;
  cache->update();
  entries_.push_front({key, request, cache});
  // Those that a screen still holds stay, however many it shows.
  if (entries_.size() > kCachesKept && entries_.back().cache.use_count() == 1) entries_.pop_back();
  return cache;
}

bool RecentSamples::behind() const {
  return std::ranges::any_of(entries_, [](const Entry& entry) { return entry.cache->behind(); });
}

void RecentSamples::update() {
  for (const Entry& entry : entries_) entry.cache->update();
}

std::shared_ptr<SampleCache> samplesOf(App& app, const GameEntry& entry, const std::string& source,
                                       Request request, Wait& wait) {
  return orWait(wait, [&] { return findSamples(app, entry, source, std::move(request), wait); });
}

std::shared_ptr<SampleCache> samplesOfPacked(App& app, const GameEntry& entry,
                                             const std::string& packedLevels, Wait& wait) {
  return orWait(wait, [&] {
    // The results outlive the cache, so where their text lies says which it is.
    const std::string key = text(reinterpret_cast<std::uintptr_t>(packedLevels.data()));
    return samplesOfList(app, entry, key, {}, wait, [&] {
      return std::make_shared<Samples>(
          readSamples(unpackLevels(packedLevels), entry.game->alphabet(), "the results"));
    });
  });
}

void useCorpus(App& app, const GameEntry& entry) {
  app.uses([&] {
    const SharedDocument file = entry.corpus.document();
    return Ingredient{"the game's corpus, which levels are measured against",
                      file ? contentHash(file->content) : "", file, Ingredient::Role::kDetail};
  });
}

std::shared_ptr<const LoadedCorpus> corpusOf(App& app, const GameEntry& entry, Wait& wait) {
  useCorpus(app, entry);
  return entry.corpus.exists() ? entry.corpus.get(wait) : nullptr;
}

}  // namespace tw
