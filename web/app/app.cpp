#include "web/app/app.hpp"

#include <algorithm>
#include <utility>

#include "shared/base/random.hpp"

namespace tw {
namespace {

constexpr std::size_t kDrawsKept = 6;

Samples shuffledCorpus(const Game& game, const Reference& corpus) {
  Samples samples;
  for (const Level& level : corpus.levels()) samples.push_back({level, game.countFeatures(level)});
  Random(1).shuffle(samples);
  return samples;
}

}  // namespace

void App::jumpTo(AppState next) {
  state = std::move(next);
  ++jumps_;
}

GameEntry* App::game() {
  GameEntry* entry = library.findGame(state.game);
  if (entry == nullptr) {
    wait = {.error = text("This site does not have the game '", state.game,
                          "'. Open its game.json, or a model of it, to see this link.")};
  }
  return entry;
}

const Reference* App::corpus(GameEntry& entry) {
  if (entry.corpus.exists()) return entry.corpus.get(wait);
  wait = {.error = text(entry.game.title, " has no corpus here. Open its corpus.lvl.gz to measure spread.")};
  return nullptr;
}

std::shared_ptr<Draws> App::startDraws(GameEntry& entry, const Remembered& wanted) {
  if (ModelEntry* model = entry.findModel(wanted.source)) {
    Wait ignored;
    if (model->firstDraws.exists()) model->firstDraws.get(ignored);  // downloads beside the model
    const LoadedModel* loaded = model->file.get(wait);
    if (loaded == nullptr) return nullptr;
    if (wanted.request.keep)
      readLevels(toText(*wanted.request.keep), entry.game.partialAlphabet(), "the kept level");
    return std::make_shared<Draws>(*model, *loaded, wanted.request);
  }
  Samples samples;
  if (const auto opened = std::ranges::find(entry.opened, wanted.source, &OpenedLevels::name);
      opened != entry.opened.end()) {
    samples = opened->samples;
  } else if (wanted.source == "corpus") {
    const Reference* reference = corpus(entry);
    if (reference == nullptr) return nullptr;
    samples = shuffledCorpus(entry.game, *reference);
  } else if (wanted.source != "linked" && wanted.source != Shelf::kStarred &&
             wanted.source != Shelf::kEdited) {
    refuse("this link needs the ", wanted.source.starts_with("file.") ? "level file '" : "model '",
           wanted.source, "', which this site does not have. Open that file to see it");
  } else if (!wanted.levelText.empty()) {
    samples = readSamples(wanted.levelText, entry.game.alphabet(), wanted.source + " levels");
  }
  const PairRules* pairs = entry.pairs(wait);
  return pairs == nullptr ? nullptr : std::make_shared<Draws>(entry.game, *pairs, std::move(samples));
}

std::shared_ptr<Draws> App::draws(GameEntry& entry, const std::string& source, const Request& request) {
  const ModelEntry* model = entry.findModel(source);
  Remembered wanted{&entry, model == nullptr ? source : model->name(),
                    model == nullptr ? Request{} : request};
  // Unless flaws are redrawn, the draws are the same whichever of them are shown.
  if (!wanted.request.keep && wanted.request.columns == 0) wanted.request.raw = false;
  if (source == "linked") wanted.levelText = state.linked;
  if (source == Shelf::kStarred || source == Shelf::kEdited)
    wanted.levelText = shelf.levels(source, entry.game);
  return recall(entry, std::move(wanted));
}

std::shared_ptr<Draws> App::draws(GameEntry& entry, const std::string& levelText) {
  return recall(entry, {&entry, "linked", {}, levelText});
}

std::shared_ptr<Draws> App::recall(GameEntry& entry, Remembered wanted) {
  const auto known = std::ranges::find_if(draws_, [&](const Remembered& other) {
    return std::tie(other.entry, other.source, other.request, other.levelText) ==
           std::tie(wanted.entry, wanted.source, wanted.request, wanted.levelText);
  });
  if (known != draws_.end()) {
    draws_.splice(draws_.begin(), draws_, known);
    return known->draws;
  }
  try {
    wanted.draws = startDraws(entry, wanted);
  } catch (const InputError& error) {
    wait = {.error = text("Cannot show these levels: ", error.what(), '.')};
  }
  if (!wanted.draws) return nullptr;
  wanted.draws->update();
  if (draws_.size() == kDrawsKept) draws_.pop_back();
  return draws_.emplace_front(std::move(wanted)).draws;
}

const Level* App::level(const GameEntry& entry) {
  if (!state.editing.level) return nullptr;
  const Level& shown = *state.editing.level;
  const auto foreign =
      std::ranges::find_if_not(shown.tiles, [&](char symbol) { return entry.game.hasTile(symbol); });
  if (foreign == shown.tiles.end()) return &shown;
  wait = {.error = text("This level has the tile '", *foreign, "', which ", entry.game.title, " does not.")};
  return nullptr;
}

std::shared_ptr<Draws> App::followGallery() {
  GameEntry* entry = game();
  state.request.raw = state.filter.show != Show::kUsable;
  auto found = entry == nullptr ? nullptr : draws(*entry, state.source, state.request);
  if (found && gallery.follow(found, state.filter)) gathered_.clear();
  return found;
}

std::optional<Samples> App::gallerySamples(int count) {
  const auto source = followGallery();
  if (!source) return std::nullopt;
  gallery.extend(count);
  const auto wanted = std::min<std::size_t>(std::max(count, 0), gallery.numbers().size());
  while (gathered_.size() < wanted) {
    const Judged* next = source->at(gallery.numbers()[gathered_.size()]);
    if (next == nullptr) {
      source->expect(gallery.numbers()[gathered_.size()]);
      return std::nullopt;
    }
    gathered_.push_back(next->sample);
  }
  if (std::cmp_less(wanted, count) && !gallery.ended()) return std::nullopt;
  gathered_.resize(wanted);
  return std::exchange(gathered_, {});
}

void App::pinSource() {
  GameEntry* entry = library.findGame(state.game);
  if (const ModelEntry* model = entry == nullptr ? nullptr : entry->findModel(state.source))
    state.source = model->name();
}

std::vector<SourceChoice> App::sources(GameEntry& entry) {
  std::vector<SourceChoice> all;
  for (const ModelEntry& model : entry.models) {
    if (model.listed || model.name() == state.source)
      all.push_back({model.name(), model.label + (model.listed ? "" : " (earlier)")});
  }
  if (entry.corpus.exists()) all.push_back({"corpus", "Training corpus"});
  for (const OpenedLevels& opened : entry.opened) all.push_back({opened.name, opened.label});
  if (state.source == "linked") all.push_back({"linked", "Levels in this link"});
  all.push_back({std::string(Shelf::kStarred), "My starred levels"});
  all.push_back({std::string(Shelf::kEdited), "My edited levels"});
  return all;
}

void App::switchGame(GameEntry& entry) {
  AppState next = state;
  // The same kind of source, if the new game has one.
  const std::string kind = state.source.substr(0, state.source.find('.'));
  const auto choices = sources(entry);
  const auto ofKind = [&](std::string_view wanted) {
    return std::ranges::find(choices, wanted,
                             [](const SourceChoice& c) { return c.name.substr(0, c.name.find('.')); });
  };
  auto same = kind == "linked" ? choices.end() : ofKind(kind);
  if (same == choices.end()) same = ofKind("lstm");
  if (same == choices.end()) same = ofKind("corpus");
  next.game = entry.game.name;
  next.source = (same == choices.end() ? choices.front() : *same).name;
  next.request = {.seed = state.request.seed, .temperature = state.request.temperature};
  next.filter = {.show = state.filter.show};
  next.editing = {};
  next.compared.clear();
  next.bin.reset();
  next.top = 0;
  jumpTo(std::move(next));
}

void App::openLevel(const Game& game, const Sample& sample, std::optional<int> draw) {
  if (game.name != state.game) switchGame(*library.findGame(game.name));
  AppState next = state;
  next.page = Page::kLevel;
  next.request.latent.clear();
  next.editing = {.level = sample.level, .asked = sample.asked, .draw = draw};
  jumpTo(std::move(next));
}

void App::toggleStar(const Game& game, const Level& level) {
  const bool starred = shelf.holds(Shelf::kStarred, game, level);
  if (!shelf.exchange(Shelf::kStarred, game, &level, starred ? nullptr : &level)) {
    notice = {"The star was not saved: this browser's storage is full or switched off.", true};
  }
}

void App::attempt(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    notice = {error.what(), true};
  }
}

void App::beginFrame() {
  wait = {};
  announcement.clear();
  pictures.beginFrame();
  for (const Remembered& remembered : draws_) remembered.draws->update();
}

void App::forgetDraws() {
  draws_.clear();
  pictures.clear();
}

}  // namespace tw
