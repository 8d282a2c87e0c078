#include "web/app/opening.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "shared/base/bytes.hpp"
#include "shared/import/legend.hpp"
#include "shared/import/level_file.hpp"
#include "shared/import/marks.hpp"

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
  const std::string source = text(id, '.', hash);
  if (entry.findModel(source) == nullptr && entry.findAgent(source) == nullptr) {
    auto loaded = std::make_unique<LoadedModel>(LoadedModel{std::move(onnx), std::move(model)});
    entry.listFor(id).push_back(
        {.id = id, .hash = hash, .label = name, .file = Resource<LoadedModel>(std::move(loaded))});
  }
  if (entry.findAgent(source) == nullptr) return showing(app, entry, source, Show::kUsable);
  // An agent joins the race on the open level, or waits for one to be picked.
  AppState state = app.state;
  if (state.game != entry.game.name || state.page != Page::kLevel || !state.editing.level)
    return {.game = entry.game.name,
            .source = entry.corpus.exists() ? "corpus" : app.sources(entry).front().name};
  std::vector<std::string>& racers = state.editing.racers;
  if (std::ranges::count(racers, source) == 0) racers.insert(racers.begin(), source);
  return state;
}

/// The legend opened last. It applies to level files that no game can read without it.
std::optional<Legend> legend;

struct Reading {
  GameEntry* entry = nullptr;
  Alphabet alphabet;
  Samples samples;
};

/// Levels do not name their game. They go to the one whose tiles and size they have, the current one first.
Reading readAsBestGame(App& app, const std::string& name, const std::string& content, bool withLegend) {
  Reading best;
  std::tuple<std::ptrdiff_t, bool, bool> bestFit;
  std::string complaint;
  for (GameEntry& entry : app.library.games) {
    const Game& game = entry.game;
    const bool current = game.name == app.state.game;
    try {
      Alphabet alphabet = withLegend && legend ? legend->alphabetFor(game) : game.alphabet();
      Samples read = readLevelFile(content, alphabet, name);
      const Level& first = read.front().level;
      const auto unchanged =
          std::ranges::count_if(alphabet.aliases, [](auto pair) { return pair.first == pair.second; });
      const std::tuple fit(unchanged, first.rows == game.rows && first.columns == game.columns, current);
      if (best.entry != nullptr && fit <= bestFit) continue;
      bestFit = fit;
      best = {&entry, std::move(alphabet), std::move(read)};
    } catch (const InputError& error) {
      if (current || complaint.empty()) complaint = text(error.what(), " (read as ", game.title, ')');
    }
  }
  if (best.entry != nullptr) return best;
  if (legend && !withLegend) return readAsBestGame(app, name, content, true);
  refuse(complaint);
}

AppState showLevels(App& app, GameEntry& entry, const std::string& source, const std::string& label,
                    Samples samples) {
  AppState state = showing(app, entry, source, Show::kAll);
  if (samples.size() == 1) {
    state.page = Page::kLevel;
    state.editing = {.level = samples.front().level, .asked = samples.front().asked};
  }
  if (std::ranges::count(entry.opened, source, &OpenedLevels::name) == 0)
    entry.opened.push_back({source, label, std::move(samples)});
  return state;
}

void placeMarks(App& app, GameEntry& entry, const std::string& source) {
  OpenedLevels copy = *std::ranges::find(entry.opened, source, &OpenedLevels::name);
  for (Sample& sample : copy.samples) sample.level = withMarks(entry.game, std::move(sample.level));
  app.jumpTo(showLevels(app, entry, "file." + contentHash(source), copy.label + ", with start and goal",
                        std::move(copy.samples)));
  app.notice = {"The start and the goal were placed in a copy."};
}

AppState openLevels(App& app, const std::string& name, const std::string& content) {
  Reading read = readAsBestGame(app, name, content, false);
  GameEntry& entry = *read.entry;
  const std::string changes = describeAliases(entry.game, read.alphabet);
  const std::string source = "file." + contentHash(content + changes);
  const auto lacking = std::ranges::count_if(
      read.samples, [&](const Sample& sample) { return lacksMarks(entry.game, sample.level); });
  std::string remarks = changes.empty() ? "" : text(" The legend reads ", changes, '.');
  if (lacking > 0) remarks += text(" It has ", counted(lacking, "level"), " with no start or no goal.");
  // An earlier file's refusal outranks this, and an earlier offer is out of date.
  if (app.notice.action) app.notice = {};
  if (!remarks.empty() && !app.notice.error) {
    app.notice = {text(name, " is open.", remarks), true};
    if (lacking > 0) {
      app.notice.actionLabel = "Place them";
      // placeMarks replaces the notice, and this closure with it, so it is given a copy of `source`.
      app.notice.action = [&app, &entry, source] { placeMarks(app, entry, std::string(source)); };
    }
  }
  return showLevels(app, entry, source, name, std::move(read.samples));
}

/// Small results go into the address, where they survive a reload. Large ones join the list.
AppState openResults(App& app, const std::string& name, const std::string& content) {
  constexpr std::size_t kMostBytesInAddress = 64 << 10;
  auto results = std::make_unique<Results>(parseResults(content, name));
  if (content.size() <= kMostBytesInAddress)
    return {.page = Page::kResults, .ownResults = resultsText(*results)};
  const std::string id = "file." + contentHash(content);
  auto& listed = app.library.results;
  if (std::ranges::count(listed, id, &Listed<Results>::name) == 0)
    listed.push_back({id, results->title, "", Resource<Results>(std::move(results))});
  return app.state.results == id ? app.state : AppState{.page = Page::kResults, .results = id};
}

AppState openDocument(App& app, const std::string& name, const std::string& content) {
  const Field root = Field::parse(content, name);
  if (!root.find("format") && root.find("tilesets")) return openLevels(app, name, content);
  if (!root.find("format") && root.find("tiles")) {
    legend = parseLegend(content, name);
    return app.state;
  }
  const std::string format = root["format"].string();
  if (format == "tilewright-results") return openResults(app, name, content);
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

}  // namespace

AppState openFile(App& app, const std::string& name, std::string content) {
  if (content.size() > kMaxModelBytes) refuse(name, ": is larger than the limit of 64 MB");
  if (content.empty()) refuse(name, ": is empty, or could not be read");
  // An ONNX file begins with its IR version, field 1.
  if (name.ends_with(".onnx") || content.starts_with('\x08')) return openModel(app, name, std::move(content));
  if (name.ends_with(".json") || looksLikeJson(content)) return openDocument(app, name, content);
  if (content.starts_with("\x89PNG"))
    refuse(name, ": is a picture; `tilewright make` builds sprites.png into a game's site");
  if (name == "corpus.lvl.gz") {
    GameEntry& entry = currentGame(app, name);
    if (entry.corpus.exists()) refuse(name, ": ", entry.game.title, " already has a corpus here");
    entry.corpus = Resource<Reference>(readCorpus(entry.game, content, name));
    app.forgetDraws();
    return app.state;
  }
  return openLevels(app, name, content);
}

void addToSite(App& app, const std::string& name, const std::string& content) {
  const AppState opened = openFile(app, name, content);
  if (app.notice.action) app.notice = {};  // an offer is for whoever opened the file, not for each visitor
  const std::string id = "added." + contentHash(content);
  if (!opened.ownResults.empty()) {
    auto results = std::make_unique<Results>(parseResults(content, name));
    app.library.results.push_back({id, results->title, "", Resource<Results>(std::move(results))});
  } else if (const auto large =
                 std::ranges::find(app.library.results, opened.results, &Listed<Results>::name);
             large != app.library.results.end()) {
    large->name = id;
  } else if (!opened.ownLesson.empty()) {
    auto lesson = std::make_unique<Lesson>(parseLesson(content, name));
    app.library.lessons.push_back({id, lesson->title, lesson->summary, Resource<Lesson>(std::move(lesson))});
  }
  app.state = {.game = opened.game};  // its art and corpus come next
}

}  // namespace tw
