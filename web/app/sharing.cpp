#include "web/app/sharing.hpp"

#include <algorithm>

#include "shared/study/score_rows.hpp"

namespace tw {
namespace {

using Kind = Document::Kind;
using Role = Ingredient::Role;
using Ingredients = std::vector<Ingredient>;

/// Nothing larger packs into a link.
constexpr std::size_t kMostBytesWorthPacking = 256 << 10;

/// Of a link, in a browser that has this work or none. A lesson of one's own counts with all its steps.
Ingredients ingredientsOf(const App& app, const Work* work, const AppState& state) {
  Host silent;
  App reader(silent, app.site);
  if (work != nullptr) reader.work = *work;
  reader.go(state);
  Ingredients all = reader.ingredients();
  const Listed<Lesson>* listed = findListed(reader.library.lessons, state.lesson);
  if (listed == nullptr || !listed->file.document() || !reader.lessonBar || !reader.lessonBar->lesson)
    return all;
  const auto steps = std::ssize(reader.lessonBar->lesson->steps);
  for (int step = 0; step < steps; ++step) {
    reader.state.attached = state.attached;
    showStep(reader, state.lesson, step);
    for (Ingredient& ingredient : reader.ingredients()) {
      // A step that names stars, edits or My work means those of whoever takes the lesson.
      if (ingredient.standsFor.empty() && ingredient.role != Role::kPersonal)
        all.push_back(std::move(ingredient));
    }
  }
  return all;
}

Ingredients missingFrom(const App& app, const std::string& link, Ingredients wanted) {
  const Ingredients got = ingredientsOf(app, nullptr, parseLink(link));
  std::erase_if(wanted, [&](const Ingredient& ingredient) {
    return ingredient.role != Role::kPersonal &&
           std::ranges::count(got, ingredient.fingerprint, &Ingredient::fingerprint) > 0;
  });
  return wanted;
}

/// The state with no names that mean something else in another browser.
AppState forStrangers(const App& app, const Ingredients& ingredients) {
  AppState state = app.state;
  state.attached.clear();
  for (const Ingredient& ingredient : ingredients) {
    if (ingredient.standsFor.empty()) continue;
    std::ranges::replace(state.compared, ingredient.standsFor, ingredient.document->name);
    if (state.source == ingredient.standsFor) state.source = ingredient.document->name;
  }
  // A screen with no game of its own does not bring one along.
  if (state.page > Page::kCompare && state.page < Page::kMap && app.site.findGame(state.game) == nullptr)
    state.game = AppState().game;
  // A level stands without the list that it was picked from.
  const GameEntry* entry = app.library.findGame(state.game);
  if (state.page == Page::kLevel && state.editing.level && entry != nullptr && state.source != kCorpus &&
      entry->findModel(state.source) == nullptr) {
    state.source = AppState().source;
    state.filter = {};
    state.editing.number.reset();
    state.top = 0;
  }
  return state;
}

/// Each once, a game before what belongs to it.
std::vector<Document> documentsOf(const Ingredients& ingredients) {
  std::vector<Document> documents;
  for (const Ingredient& ingredient : ingredients) {
    if (!ingredient.document || std::ranges::count(documents, ingredient.document->key(), &Document::key) > 0)
      continue;
    documents.push_back(*ingredient.document);
    documents.back().savedAt = 0;
  }
  std::ranges::stable_sort(documents, {}, &Document::kind);
  return documents;
}

bool fits(const App& app, const AppState& state) {
  return app.host.siteAddress().size() + toLink(state).size() < kMaxSharedLinkLength;
}

bool attachIfItFits(const App& app, AppState& state, const Document& document) {
  const bool orphan =
      document.kind != Kind::kGame && !document.game.empty() && app.site.findGame(document.game) == nullptr &&
      std::ranges::count(state.attached, Document{Kind::kGame, document.game}.key(), &Document::key) == 0;
  if (orphan || document.content.size() > kMostBytesWorthPacking) return false;
  AppState with = state;
  with.attached.insert(std::ranges::upper_bound(with.attached, document.kind, {}, &Document::kind), document);
  if (document.kind == Kind::kResults) with.results = document.name;
  if (!fits(app, with)) return false;
  state = std::move(with);
  return true;
}

void attachWhatFits(const App& app, AppState& state, std::vector<Document> documents) {
  constexpr std::array kMostNeededFirst{Kind::kGame, Kind::kLesson, Kind::kResults, Kind::kLevels,
                                        Kind::kArt};
  std::ranges::stable_sort(documents, {},
                           [&](const Document& d) { return std::ranges::find(kMostNeededFirst, d.kind); });
  for (const Document& document : documents) {
    if (document.kind == Kind::kResults && (document.name != state.results || state.page != Page::kResults))
      continue;
    if (attachIfItFits(app, state, document) || document.kind != Kind::kResults) continue;
    const std::string tablesOnly = resultsTextForLink(parseResults(document.content, "the results"));
    attachIfItFits(app, state, namedByContent(Kind::kResults, "", document.title, tablesOnly));
  }
}

/// Rules and art stay with the view, where they cannot take the place of the reader's own.
WorkFile fileFor(AppState state, std::vector<Document> documents, const App& app) {
  WorkFile file;
  for (Document& document : documents) {
    const bool overridesSite = app.site.findGame(document.game) != nullptr &&
                               (document.kind == Kind::kGame || document.kind == Kind::kArt);
    (overridesSite ? state.attached : file.documents).push_back(std::move(document));
  }
  if (state.page == Page::kWork) {
    for (const auto& [key, document] : app.work.all()) file.documents.push_back(*document);
  }
  file.link = toLink(state);
  return file;
}

}  // namespace

Sharing prepareSharing(const App& app) {
  Ingredients mine = ingredientsOf(app, &app.work, app.state);
  for (Ingredient& ingredient : mine) {
    if (app.site.isPublished(ingredient.document)) ingredient.document = nullptr;
  }
  AppState state = forStrangers(app, mine);
  const std::vector<Document> needed = documentsOf(missingFrom(app, toLink(state), mine));
  Sharing sharing{.file = fileFor(state, needed, app)};
  if (!fits(app, state)) {
    sharing.lacks = {state.page == Page::kEndless ? "so long a run"
                     : state.match.runs.empty()   ? "the level"
                                                  : "the level and its runs"};
    sharing.showsSubject = false;
    return sharing;
  }
  attachWhatFits(app, state, needed);
  sharing.link = toLink(state);
  Ingredients missing = missingFrom(app, sharing.link, std::move(mine));
  // What the reader does not get to only for want of something else is not worth naming.
  if (std::ranges::any_of(missing, [](const Ingredient& each) { return each.document != nullptr; })) {
    std::erase_if(missing,
                  [](const Ingredient& each) { return !each.document && each.role != Role::kPersonal; });
  }
  if (app.state.match.playing && ((app.visit.match && app.visit.match->tick() > 0) ||
                                  (app.visit.endless && app.visit.endless->running())))
    missing.push_back({.what = "the run that you have not finished", .role = Role::kDetail});
  for (const Ingredient& ingredient : missing) {
    if (std::ranges::count(sharing.lacks, ingredient.what) == 0) sharing.lacks.push_back(ingredient.what);
    sharing.showsSubject &= ingredient.role == Role::kDetail;
  }
  return sharing;
}

void share(App& app) {
  const auto sharing = std::make_shared<const Sharing>(prepareSharing(app));
  const std::string address = app.host.siteAddress() + sharing->link;
  if (sharing->lacks.empty()) return app.copy(address, {"Link copied. It opens this view for anyone."});
  const std::string lacks = join(sharing->lacks, "; ");
  const Notice::Offer save{"Save the file", [&app, sharing] {
                             app.host.save("tilewright-view.json", workFileText(sharing->file));
                             app.tell("Saved. Dropped on this page, the file opens this view.");
                           }};
  const Notice copied{text("Link copied, but it lacks ", lacks, ". One file can hold all of it."),
                      Notice::Tone::kCaution,
                      {save}};
  if (sharing->showsSubject) return app.copy(address, copied);
  std::vector offers{save};
  if (!sharing->link.empty())
    offers.push_back({"Copy the link anyway", [&app, address, copied] { app.copy(address, copied); }});
  app.tell(text("A link cannot hold ", lacks,
                ". Send one file instead: dropped on this page, it opens this view."),
           Notice::Tone::kCaution, std::move(offers));
}

}  // namespace tw
