#include "web/app/opening.hpp"

#include <algorithm>

#include "shared/import/marks.hpp"

namespace tw {
namespace {

using Kind = Document::Kind;

constexpr std::size_t kMostNamed = 3;

/// "a, b, c and 4 more".
std::string firstOf(std::span<const std::string> all, std::string_view separator) {
  const std::size_t named = std::min(all.size(), kMostNamed);
  return join(all.first(named), separator) +
         (named < all.size() ? text(" and ", all.size() - named, " more") : "");
}

/// Whether the screen names this document, and so was only waiting for it.
bool isAwaited(const AppState& state, const Document& document) {
  const auto named = [&](const std::string& name) { return !name.empty() && name == document.name; };
  if (document.kind == Kind::kLesson) return named(state.lesson);
  if (document.kind == Kind::kResults) return state.page == Page::kResults && named(state.results);
  if (document.game != state.game || state.page > Page::kCompare) return false;
  if (document.name.empty()) return true;
  if (state.page == Page::kCompare) return std::ranges::any_of(state.compared, named);
  return named(state.source) || std::ranges::any_of(state.match.racers, named);
}

/// An agent joins the race on the open level, or waits for one to be picked.
void showAgent(App& app, const Document& agent) {
  const AppState& state = app.state;
  if (state.game != agent.game || state.page != Page::kLevel || !state.editing.level)
    return app.go({.game = agent.game});
  MatchSetup setup{.racers = state.match.racers, .episode = state.match.episode};
  if (std::ranges::count(setup.racers, agent.name) == 0)
    setup.racers.insert(setup.racers.begin(), agent.name);
  startMatch(app, std::move(setup));
}

void showLevels(App& app, const Document& levels) {
  AppState state{.game = levels.game, .source = levels.name, .filter = {.show = Show::kAll}};
  // One level opens by itself. Its own screen fetches it.
  const std::size_t end = levels.content.find("\n;\n");
  if (end == std::string::npos || end + 3 == levels.content.size()) state.page = Page::kLevel;
  state.attached = app.state.attached;
  app.go(std::move(state));
}

const Document* chiefOf(std::span<const Document> documents) {
  for (const Kind kind : {Kind::kLesson, Kind::kResults, Kind::kModel, Kind::kLevels, Kind::kGame}) {
    const auto found = std::ranges::find(documents, kind, &Document::kind);
    if (found != documents.end()) return &*found;
  }
  return nullptr;
}

void placeMarks(App& app, std::span<const Document> files) {
  std::vector<Document> copies;
  for (const Document& file : files) {
    const GameEntry* entry = app.library.findGame(file.game);
    if (entry == nullptr) continue;
    Samples samples = readSamples(file.content, entry->game->alphabet(), file.title);
    for (Sample& sample : samples) sample.level = withMarks(*entry->game, std::move(sample.level));
    copies.push_back(
        namedByContent(Kind::kLevels, file.game, file.title + ", with start and goal", toText(samples)));
  }
  if (copies.empty()) return;
  app.work.change({copies});
  showDocument(app, copies.front());
  app.tell(text("The start and the goal were placed in ",
                copies.size() == 1 ? "a copy" : text(copies.size(), " copies"), ", kept in My work."));
}

void show(App& app, const Reading& reading) {
  if (reading.link) {
    AppState state = reading.link->empty() ? AppState{.page = Page::kWork} : parseLink(*reading.link);
    return app.go(std::move(state));
  }
  const Document* chief = chiefOf(reading.documents);
  if (chief != nullptr && !isAwaited(app.state, *chief)) return showDocument(app, *chief);
  // What was just opened takes the place of what a link brought.
  AppState state = app.state;
  std::erase_if(state.attached, [&](const Document& attached) {
    return std::ranges::count(reading.documents, attached.key(), &Document::key) > 0;
  });
  if (app.linkError.empty()) app.go(std::move(state));
}

void report(App& app, const Reading& reading, bool replaced) {
  std::vector<std::string> parts;
  if (!reading.complaints.empty())
    parts.push_back(firstOf(reading.complaints, "\n") + (reading.opened.empty() ? "" : "\n"));
  if (!reading.opened.empty()) {
    parts.push_back(text(firstOf(reading.opened, ", "), reading.opened.size() == 1 ? " is" : " are",
                         " open, and kept in My work."));
  }
  std::ranges::copy(reading.remarks, std::back_inserter(parts));
  std::vector<Notice::Offer> offers;
  if (!reading.unmarked.empty()) {
    parts.push_back(text(reading.unmarked.size() == 1 ? reading.unmarked.front().title + " has"
                                                      : text(reading.unmarked.size(), " files have"),
                         " a level with no start or no goal."));
    offers.push_back(
        {"Place them", [&app, files = reading.unmarked] { app.attempt([&] { placeMarks(app, files); }); }});
  }
  if (replaced) {
    parts.emplace_back("That replaced what My work had under the same name.");
    offers.push_back({"Undo that", [&app] { undoWorkChange(app); }});
  }
  const bool failed = !reading.complaints.empty() || reading.opened.empty();
  if (parts.empty()) parts.emplace_back("There was nothing to open.");
  app.tell(join(parts, " "), failed ? Notice::Tone::kError : Notice::Tone::kDone, std::move(offers));
}

}  // namespace

void showDocument(App& app, const Document& document) {
  const auto& attached = app.state.attached;
  if (document.kind == Kind::kLevels) return showLevels(app, document);
  if (document.kind == Kind::kLesson) return showStep(app, document.name, 0);
  if (document.kind == Kind::kResults)
    return app.go({.page = Page::kResults, .results = document.name, .attached = attached});
  if (document.kind == Kind::kModel && readModel(document.content, document.title).card.can().playing)
    return showAgent(app, document);
  if (document.kind == Kind::kModel) return app.go({.game = document.game, .source = document.name});
  const bool fromLink = !app.work.find(document.key());
  app.go({.game = document.game,
          .source = text(document.kind == Kind::kCorpus ? kCorpus : "lstm"),
          .attached = fromLink ? attached : std::vector<Document>()});
}

void openFiles(App& app, std::vector<OpenedFile> files) {
  // Levels of a game that a link brought can be opened too, and then the game is kept with them.
  std::vector<SharedDocument> known = app.work.files();
  for (const Document& attached : app.state.attached) known.push_back(std::make_shared<Document>(attached));
  const Reading reading = readFiles(app.site, std::move(known), app.state.game, std::move(files));
  app.attempt([&] {
    const bool replaced =
        app.work.change(withLinkedGames(app, {reading.documents}), "Opened " + firstOf(reading.opened, ", "));
    if (!reading.opened.empty()) show(app, reading);
    report(app, reading, replaced);
  });
}

std::vector<std::string> addToSite(Library& site, std::span<const OpenedFile> files) {
  std::vector<std::string> complaints;
  std::string game = AppState().game;
  for (const OpenedFile& file : files) {
    Reading reading = readFiles(site, {}, game, {file});
    std::ranges::move(reading.complaints, std::back_inserter(complaints));
    for (Document& document : reading.documents) {
      if (!document.game.empty()) game = document.game;  // its art and corpus come next
      if (document.kind == Kind::kResults || document.kind == Kind::kLesson)
        document.name.replace(0, 4, "added");
      site.install(std::make_shared<Document>(std::move(document)));
    }
    site.publish();  // the next file may borrow this one's art
  }
  return complaints;
}

}  // namespace tw
