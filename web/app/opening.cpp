#include "web/app/opening.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "shared/base/bytes.hpp"

namespace tw {
namespace {

GameEntry& addGame(App& app, Game game, const std::string& source) {
  GameEntry* known = app.library.findGame(game.name);
  if (known == nullptr) {
    Art art = plainArt(game);
    return app.library.games.emplace_back(GameEntry{std::move(game), std::move(art)});
  }
  // Links name a game by its name alone, so a name cannot come to mean other rules.
  if (!known->game.playsLike(game)) {
    refuse(source, ": a game called '", game.name,
           "' with other tiles or rules is already here; give yours another \"name\"");
  }
  return *known;
}

/// The gallery of a source or, if the link on screen was waiting for just this, that link.
AppState showing(App& app, GameEntry& entry, const std::string& source, Show show) {
  const AppState& state = app.state;
  if (state.game == entry.game.name &&
      (state.source == source || std::ranges::count(state.compared, source) > 0))
    return state;
  return {.game = entry.game.name, .source = source, .filter = {.show = show}};
}

GameEntry& currentGame(App& app, const std::string& name) {
  GameEntry* entry = app.game();
  if (entry == nullptr) refuse(name, ": open the game's game.json first");
  return *entry;
}

AppState openModel(App& app, const std::string& name, std::string onnx) {
  Model model = readModel(onnx, name);
  GameEntry& entry = addGame(app, model.game, name);
  const std::string id = model.card.id();
  const std::string hash = contentHash(onnx);
  if (id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != std::string::npos)
    refuse(name, ": its card is damaged");
  if (entry.findModel(text(id, '.', hash)) == nullptr) {
    auto loaded = std::make_unique<LoadedModel>(LoadedModel{std::move(onnx), std::move(model)});
    entry.models.push_back(
        {.id = id, .hash = hash, .label = name, .file = Resource<LoadedModel>(std::move(loaded))});
  }
  return showing(app, entry, text(id, '.', hash), Show::kUsable);
}

AppState openDocument(App& app, const std::string& name, const std::string& content) {
  const Field root = Field::parse(content, name);
  const std::string format = root["format"].string();
  if (format == "tilewright-results") {
    return {.page = Page::kResults, .ownResults = resultsText(parseResults(content, name))};
  }
  if (format == "tilewright-lesson") {
    AppState first = parseLesson(content, name).steps.front().state;
    first.lesson.clear();
    first.ownLesson = root.json().dump();
    first.step = 0;
    return first;
  }
  if (format == "tilewright-game") {
    GameEntry& entry = addGame(app, parseGame(content, name), name);
    return app.state.game == entry.game.name
               ? app.state
               : showing(app, entry, app.sources(entry).front().name, Show::kAll);
  }
  if (format != "tilewright-art")
    root["format"].refuse("'", format, "' is not something that the page opens");
  GameEntry& entry = currentGame(app, name);
  entry.art = parseArt(entry.game, content, name);
  app.forgetDraws();
  return app.state;
}

/// Level text does not name its game. It goes to the one whose tiles and size it has, the current one first.
AppState openLevels(App& app, const std::string& name, const std::string& content) {
  GameEntry* best = nullptr;
  Samples samples;
  int bestFit = -1;
  std::string complaint;
  for (GameEntry& entry : app.library.games) {
    const Game& game = entry.game;
    const bool current = game.name == app.state.game;
    try {
      Samples read = readSamples(content, game.alphabet(), name);
      const Level& first = read.front().level;
      const int fit = (first.rows == game.rows && first.columns == game.columns ? 2 : 0) + (current ? 1 : 0);
      if (fit <= bestFit) continue;
      std::tie(best, bestFit, samples) = std::tuple(&entry, fit, std::move(read));
    } catch (const InputError& error) {
      if (current || complaint.empty()) complaint = text(error.what(), " (read as ", game.title, ')');
    }
  }
  if (best == nullptr) refuse(complaint);
  const Sample first = samples.front();
  const bool alone = samples.size() == 1;
  const std::string source = "file." + contentHash(content);
  if (std::ranges::count(best->opened, source, &OpenedLevels::name) == 0)
    best->opened.push_back({source, name, std::move(samples)});
  AppState state = showing(app, *best, source, Show::kAll);
  if (alone) {
    state.page = Page::kLevel;
    state.editing = {.level = first.level, .asked = first.asked};
  }
  return state;
}

bool looksLikeJson(std::string_view content) {
  if (content.starts_with("\xef\xbb\xbf")) content.remove_prefix(3);
  // A level may begin with its start tile, '{', but has no quotes before its first META line.
  const std::string_view head = trimmed(content.substr(0, content.find("META ")));
  return (head.starts_with('{') || head.starts_with("//")) && head.find('"') != std::string_view::npos;
}

}  // namespace

AppState openFile(App& app, const std::string& name, std::string content) {
  if (content.size() > kMaxModelBytes) refuse(name, ": is larger than the limit of 64 MB");
  if (content.empty()) refuse(name, ": is empty, or is a folder; open the files inside a folder");
  // An ONNX file begins with its IR version, field 1.
  if (name.ends_with(".onnx") || content.starts_with('\x08')) return openModel(app, name, std::move(content));
  if (name.ends_with(".json") || looksLikeJson(content)) return openDocument(app, name, content);
  if (name == "corpus.lvl.gz") {
    GameEntry& entry = currentGame(app, name);
    if (entry.corpus.exists()) refuse(name, ": ", entry.game.title, " already has a corpus here");
    entry.corpus = Resource<Reference>(readCorpus(entry.game, content, name));
    app.forgetDraws();
    return app.state;
  }
  return openLevels(app, name, isGzip(content) ? gunzip(content, kMaxModelBytes, name) : content);
}

void addToSite(App& app, const std::string& name, const std::string& content) {
  const AppState opened = openFile(app, name, content);
  const std::string id = "added." + contentHash(content);
  if (!opened.ownResults.empty()) {
    auto results = std::make_unique<Results>(parseResults(content, name));
    app.library.results.push_back({id, results->title, "", Resource<Results>(std::move(results))});
  } else if (!opened.ownLesson.empty()) {
    auto lesson = std::make_unique<Lesson>(parseLesson(content, name));
    app.library.lessons.push_back({id, lesson->title, lesson->summary, Resource<Lesson>(std::move(lesson))});
  }
  app.state = {.game = opened.game};  // its art and corpus come next
}

}  // namespace tw
