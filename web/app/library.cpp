#include "web/app/library.hpp"

#include <algorithm>

#include "shared/base/bytes.hpp"

namespace tw {
namespace {

constexpr std::size_t kMaxCorpusBytes = 64 << 20;

template <typename T>
Resource<T> resource(std::string name, const Field& file, typename Resource<T>::Parser parse) {
  return {std::move(name), file["path"].string(), file["bytes"].number(0, 1e12), std::move(parse)};
}

template <typename T>
void list(std::list<Listed<T>>& all, const Field& items, T (*parse)(std::string_view, std::string_view)) {
  for (const Field& item : items.items()) {
    const std::string name = item["name"].string();
    all.push_back({name, item["title"].string(), item["summary"].string(),
                   resource<T>(name, item["file"], [=](const std::string& bytes) {
                     return std::make_unique<T>(parse(bytes, name));
                   })});
  }
}

ModelEntry readModelEntry(const Game& game, const Field& item) {
  ModelEntry entry{item["id"].string(), item["hash"].string()};
  entry.label = modelLabel(game, entry.id);
  entry.listed = !item.flag("retired");
  entry.file = resource<LoadedModel>("the model", item["file"], [hash = entry.hash](std::string onnx) {
    if (contentHash(onnx) != hash) refuse("it arrived damaged");
    Model model = readModel(onnx, "the model");
    return std::make_unique<LoadedModel>(LoadedModel{std::move(onnx), std::move(model)});
  });
  if (const auto first = item.find("firstDraws")) {
    entry.firstDraws = resource<Samples>("the first levels", *first, [&game](const std::string& levels) {
      return std::make_unique<Samples>(readSamples(levels, game.alphabet(), "the first levels"));
    });
  }
  return entry;
}

ModelEntry* findIn(std::list<ModelEntry>& all, std::string_view name) {
  const auto found = std::ranges::find_if(all, [&](const ModelEntry& entry) {
    return entry.name() == name || (entry.listed && entry.id == name);
  });
  return found == all.end() ? nullptr : &*found;
}

/// The LSTMs, then the tuned GANs, then the paper's; of each, first those for any count.
auto menuOrder(const ModelEntry& model) {
  const std::string_view id = model.id;
  return std::tuple(!id.starts_with("lstm"), id.find("paper") != std::string_view::npos, !id.ends_with("any"),
                    !id.starts_with("rumi"), id);
}

}  // namespace

std::string modelLabel(const Game& game, std::string_view id) {
  const std::size_t first = id.find('-');
  const std::size_t last = id.rfind('-');
  if (id == "lstm" || id == "lstm-paper") return id == "lstm" ? "LSTM" : "LSTM, paper";
  if (first == last) return std::string(id);
  const std::string_view count = id.substr(last + 1);
  if (id.starts_with("agent-"))
    return text("Trained on ", id.substr(first + 1, last - first - 1), ", seed ", count);
  const std::map<std::string_view, std::string_view> families{
      {"vanilla", "Vanilla GAN"}, {"cgan", "CGAN"}, {"rumi", "Rumi-GAN"}};
  const auto family = families.find(id.substr(0, first));
  if (family == families.end()) return std::string(id);
  return text(family->second, ", ", id.substr(first + 1, last - first - 1),
              count == "any" ? "" : text(", ", count, ' ', game.featureName, count == "1" ? "" : "s"));
}

std::unique_ptr<Reference> readCorpus(const Game& game, std::string_view gzipped, std::string_view source) {
  return std::make_unique<Reference>(
      game, readLevels(gunzip(gzipped, kMaxCorpusBytes, source), game.alphabet(), source));
}

ModelEntry* GameEntry::findModel(std::string_view name) { return findIn(models, name); }
ModelEntry* GameEntry::findAgent(std::string_view name) { return findIn(agents, name); }

const PairRules* GameEntry::pairs(Wait& wait) {
  if (corpus.exists()) {
    const Reference* reference = corpus.get(wait);
    return reference == nullptr ? nullptr : &reference->pairs();
  }
  if (!models.empty()) {
    const LoadedModel* loaded = models.front().file.get(wait);
    return loaded == nullptr ? nullptr : &loaded->model.card.pairs;
  }
  return &anyPairs();
}

bool GameEntry::wasTrainedOn(const Model& model, const Reference& reference) {
  if (corpusHash.empty()) corpusHash = contentHash(toText(reference.levels()));
  return model.card.corpusHash == corpusHash;
}

Library::Library(std::string_view catalog) {
  const Field root = Field::parse(catalog, "catalog.json");
  for (const Field& item : root["games"].items()) {
    GameEntry& entry = games.emplace_back(GameEntry{parseGame(item["game"].string(), "game.json")});
    const Game& game = entry.game;
    entry.art = parseArt(game, item["art"].string(), "art.json");
    entry.corpus = resource<Reference>("the corpus", item["corpus"], [&game](const std::string& bytes) {
      return readCorpus(game, bytes, "the corpus");
    });
    for (const Field& model : item["models"].items())
      entry.listFor(model["id"].string()).push_back(readModelEntry(game, model));
    entry.models.sort([](const ModelEntry& a, const ModelEntry& b) { return menuOrder(a) < menuOrder(b); });
  }
  list(results, root["results"], parseResults);
  list(lessons, root["lessons"], parseLesson);
  list<std::string>(added, root["added"],
                    [](std::string_view bytes, std::string_view) { return std::string(bytes); });
}

GameEntry* Library::findGame(std::string_view name) {
  const auto found =
      std::ranges::find_if(games, [&](const GameEntry& entry) { return entry.game.name == name; });
  return found == games.end() ? nullptr : &*found;
}

}  // namespace tw
