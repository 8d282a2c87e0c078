#include "web/app/library.hpp"

#include <algorithm>

#include "shared/base/bytes.hpp"
#include "shared/import/level_file.hpp"
#include "shared/judge/targets.hpp"
#include "shared/model/onnx_metadata.hpp"
#include "shared/model/requests.hpp"

namespace tw {
namespace {

using Kind = Document::Kind;

template <typename T>
Resource<T> ofSite(Host& host, std::string name, const Field& file, typename Resource<T>::Parser parse) {
  return {std::move(name), host, file["path"].string(), file["bytes"].number(0, 1e12), std::move(parse)};
}

template <typename T>
using Parse = T (*)(std::string_view, std::string_view);

template <typename T>
Resource<T>::Parser parser(Parse<T> parse, const std::string& source) {
  return [=](const std::string& bytes) { return std::make_shared<T>(parse(bytes, source)); };
}

template <typename T>
std::vector<Listed<T>> listOfSite(Host& host, const Field& items, Parse<T> parse) {
  std::vector<Listed<T>> all;
  for (const Field& item : items.items()) {
    const std::string name = item["name"].string();
    all.push_back({name, item["title"].string(), item["summary"].string(),
                   ofSite<T>(host, name, item["file"], parser(parse, name))});
  }
  return all;
}

Resource<LoadedModel>::Parser modelParser(const std::string& hash) {
  return [hash](const std::string& onnx) {
    if (contentHash(onnx) != hash) refuse("it arrived damaged");
    return std::make_shared<LoadedModel>(LoadedModel{onnx, readModel(onnx, "the model")});
  };
}

Resource<LoadedCorpus>::Parser corpusParser(const GameEntry& entry) {
  return [rules = entry.definition](const std::string& bytes) {
    return std::make_shared<LoadedCorpus>(rules, bytes, "the corpus");
  };
}

Resource<Samples>::Parser levelsParser(const GameEntry& entry, const std::string& source) {
  return [game = entry.game, source](const std::string& levels) {
    return std::make_shared<Samples>(readSamples(levels, game->alphabet(), source));
  };
}

std::vector<ModelEntry>& listFor(GameEntry& entry, const Card& card) {
  return card.can().playing ? entry.agents : entry.models;
}

const ModelEntry* findIn(const std::vector<ModelEntry>& all, std::string_view name) {
  const auto found = std::ranges::find_if(all, [&](const ModelEntry& entry) {
    return name.starts_with(entry.id) && (entry.name() == name || (entry.listed && entry.id == name));
  });
  return found == all.end() ? nullptr : &*found;
}

/// The planner and the LSTMs, then search, then the tuned GANs, then the paper's; of each, first those for
/// any count.
auto menuOrder(const ModelEntry& model) {
  const Card& card = model.card;
  return std::tuple(card.isGan(), card.family == Family::kSearch, card.followsPaper(),
                    card.features.has_value(), card.family != Family::kRumi, model.id);
}

void addModelOfSite(Host& host, GameEntry& entry, const Field& item) {
  const Card card = readIdentity(item);
  ModelEntry model{card, card.id(), item["hash"].string(), card.label(*entry.game)};
  model.listed = !item.flag("retired");
  model.file = ofSite<LoadedModel>(host, "the model", item["file"], modelParser(model.hash));
  if (const auto first = item.find("firstSamples")) {
    const Card learned = parseCorpusNote(*entry.game, item["corpus"].string(), "catalog.json");
    std::tie(model.card.corpusHash, model.card.pairs) = std::tie(learned.corpusHash, learned.pairs);
    model.firstSamples =
        ofSite<Samples>(host, "the first levels", *first, levelsParser(entry, "the first levels"));
  }
  if (const auto extents = item.find("extents"))
    model.extents = readTargets(*entry.game, extents->string(), "catalog.json");
  if (const auto spreads = item.find("spreads")) {
    const std::vector<Field> both = spreads->items(2, 2);
    model.card.scores = Scores{.spread = both[0].number(0, 100), .solutionSpread = both[1].number(0, 100)};
  }
  if (card.family == Family::kSearch)
    model.extents = entry.definition->recipe.search.value_or(SearchSettings()).ranges;
  listFor(entry, card).push_back(std::move(model));
}

template <typename T>
void addOnce(std::vector<Listed<T>>& all, Listed<T> listed) {
  if (findListed(all, listed.name) == nullptr) all.push_back(std::move(listed));
}

}  // namespace

LoadedCorpus::LoadedCorpus(std::shared_ptr<const Definition> rules, std::string_view gzipped,
                           std::string_view source)
    : definition(std::move(rules)),
      reference(definition->game, levelsOf(readLevelFile(gzipped, definition->game.alphabet(), source)),
                definition->recipe.windows) {}

bool LoadedCorpus::trained(const Model& model) const {
  if (model.card.family == Family::kSearch) return true;
  if (hash_.empty()) hash_ = contentHash(toText(reference.levels()));
  return model.card.corpusHash == hash_;
}

const ModelEntry* GameEntry::findModel(std::string_view name) const { return findIn(models, name); }
const ModelEntry* GameEntry::findAgent(std::string_view name) const { return findIn(agents, name); }

std::optional<PairRules> GameEntry::pairs(Wait& wait) const {
  if (corpus.exists()) {
    const auto loaded = corpus.get(wait);
    return loaded ? std::optional(loaded->reference.pairs()) : std::nullopt;
  }
  if (models.empty()) return anyPairs();
  const auto loaded = models.front().file.get(wait);
  return loaded ? std::optional(loaded->model.card.pairs) : std::nullopt;
}

SharedDocument GameEntry::pairsFile() const {
  return corpus.exists() || models.empty() ? corpus.document() : models.front().file.document();
}

Library::Library(Host& host, std::string_view catalog) {
  const Field root = Field::parse(catalog, "catalog.json");
  for (const Field& item : root["games"].items()) {
    GameEntry& entry = installGame(
        std::make_shared<Document>(Document{.kind = Kind::kGame, .content = item["game"].string()}),
        "game.json");
    installInto(entry,
                std::make_shared<Document>(Document{.kind = Kind::kArt, .content = item["art"].string()}));
    entry.picture = readLevels(item["picture"].string(), entry.game->alphabet(), "catalog.json").front();
    if (const auto corpus = item.find("corpus"))
      entry.corpus = ofSite<LoadedCorpus>(host, "the corpus", *corpus, corpusParser(entry));
    if (const auto examples = item.find("examples")) {
      entry.levelFiles.push_back(
          {"examples", "Example levels", "",
           ofSite<Samples>(host, "the levels", *examples, levelsParser(entry, "the levels"))});
    }
    for (const Field& model : item["models"].items()) addModelOfSite(host, entry, model);
    std::ranges::stable_sort(entry.models, {}, menuOrder);
  }
  results = listOfSite<Results>(host, root["results"], parseResults);
  lessons = listOfSite<Lesson>(host, root["lessons"], parseLesson);
  added = listOfSite<std::string>(
      host, root["added"], [](std::string_view bytes, std::string_view) { return std::string(bytes); });
  publish();
}

void Library::publish() {
  published_.merge(installed_);
  for (const GameEntry& entry : games) {
    published_.insert({entry.rulesFile, entry.artFile});
    if (entry.artFile) publishedArt_[entry.game->name] = entry.artFile;
  }
}

const GameEntry* Library::findGame(std::string_view name) const {
  const auto found =
      std::ranges::find_if(games, [&](const GameEntry& entry) { return entry.game->name == name; });
  return found == games.end() ? nullptr : &*found;
}

GameEntry& Library::installGame(const SharedDocument& rules, const std::string& source) {
  const auto definition = std::make_shared<const Definition>(parseDefinition(rules->content, source));
  const std::shared_ptr<const Game> game(definition, &definition->game);
  for (GameEntry& known : games) {
    if (known.game->name != game->name) continue;
    if (known.game->playsLike(*game)) return known;
    refuse(source, ": is for other tiles or rules than those of the '", game->name,
           "' that is here. Give your game another \"name\", or remove the other from My work");
  }
  return games.emplace_back(GameEntry{definition, game, std::make_shared<Art>(plainArt(*definition)), rules});
}

void Library::forgetGameUnlike(const Document& rules) {
  const Game game = parseGame(rules.content, "its game");
  std::erase_if(games, [&](const GameEntry& entry) {
    return entry.game->name == game.name && !entry.game->playsLike(game);
  });
}

void Library::installModel(const SharedDocument& document) {
  const auto& [game, card] = readModel(document->content, document->title);
  const std::string_view rules = readOnnxMetadata(document->content, document->title).at(kGameKey);
  GameEntry& entry =
      installGame(std::make_shared<Document>(rulesDocument(game.name, rules)), document->title);
  ModelEntry model{card, card.id(), contentHash(document->content), document->title};
  // The model's own rules may list its measures in another order.
  for (Limit extent : extentsOf(card)) {
    extent.measure = entry.game->findMeasure(game.measures[extent.measure].name).value_or(-1);
    if (extent.measure >= 0) model.extents.push_back(extent);
  }
  model.file = {"the model", document, modelParser(model.hash)};
  std::vector<ModelEntry>& all = listFor(entry, card);
  if (findIn(all, model.name()) == nullptr) all.push_back(std::move(model));
}

void Library::installInto(GameEntry& entry, const SharedDocument& document) {
  const std::string& title = document->title;
  if (document->kind == Kind::kLevels) {
    addOnce(entry.levelFiles, {document->name, title, "", {title, document, levelsParser(entry, title)}});
  } else if (document->kind == Kind::kCorpus) {
    if (entry.corpus.exists() && !entry.corpus.document())
      refuse(title, ": ", entry.game->title, " already has a corpus here");
    entry.corpus = {"the corpus", document, corpusParser(entry)};
  } else {
    const auto lent = publishedArt_.find(borrowedArt(*document));
    const SharedDocument art = lent == publishedArt_.end() ? document : lent->second;
    entry.art =
        std::make_shared<Art>(parseArt(*entry.definition, art->content, title.empty() ? "art.json" : title));
    entry.artFile = art;
  }
}

void Library::install(const SharedDocument& document) {
  const auto& [kind, game, name, title, content, savedAt] = *document;
  if (kind == Kind::kGame) {
    installGame(document, title.empty() ? "game.json" : title);
  } else if (kind == Kind::kModel) {
    installModel(document);
  } else if (kind == Kind::kLegend) {
    legend = parseLegend(content, title);
  } else if (kind == Kind::kResults) {
    addOnce(results, {name,
                      title.empty() ? "The results in this link" : title,
                      "",
                      {"the results", document, parser<Results>(parseResults, "the file")}});
  } else if (kind == Kind::kLesson) {
    addOnce(lessons, {name,
                      title.empty() ? "The lesson in this link" : title,
                      "",
                      {"the lesson", document, parser<Lesson>(parseLesson, "the file")}});
  } else if (const GameEntry* entry = findGame(game); entry == nullptr) {
    refuse(title, ": is for the game '", game, "', which is not here");
  } else if (!document->isOneLevel()) {
    installInto(games[entry - games.data()], document);
  }
  installed_.insert(document);
}

}  // namespace tw
