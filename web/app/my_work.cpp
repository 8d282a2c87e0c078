#include "web/app/my_work.hpp"

#include <algorithm>

#include "web/app/app.hpp"

namespace tw {
namespace {

using Kind = Document::Kind;

Kind kindOf(std::string_view source) { return source == kStarred ? Kind::kStar : Kind::kEdit; }

WorkScreen::File describeFile(const App& app, const SharedDocument& document) {
  const GameEntry* entry = app.library.findGame(document->game);
  const std::string game = entry == nullptr ? document->game : entry->game->title;
  const std::string_view kind = Document::kKindNames[static_cast<int>(document->kind)];
  const auto problem = app.unusable.find(document->key());
  const bool namedByGame = document->kind == Kind::kGame || document->title.empty();
  return {document,
          namedByGame && !game.empty() ? game
          : document->title.empty()    ? text("Untitled ", kind)
                                       : document->title,
          text(kind, game.empty() || document->kind == Kind::kGame ? "" : " of " + game, " · ",
               grouped(static_cast<std::int64_t>(document->content.size() + 999) / 1000), " KB"),
          problem == app.unusable.end() ? "" : problem->second};
}

WorkScreen::Levels describeList(App& app, const std::string& game, std::string_view source, int count) {
  WorkScreen::Levels list{"", game, text(source), app.library.findGame(game)};
  list.heading = text(list.entry == nullptr ? game : list.entry->game->title, ": ",
                      counted(count, text(source, " level")));
  if (list.entry == nullptr) {
    list.wait = {.error = text("Open the game '", game, "' to see them.")};
    return list;
  }
  list.cache = samplesOf(app, *list.entry, list.source, {}, list.wait);
  if (const auto hidden = list.cache ? count - std::ssize(list.cache->list()) : 0; hidden > 0)
    list.problem = text("Not shown: ", counted(hidden, "level"), " with tiles that the game no longer has.");
  return list;
}

}  // namespace

WorkScreen workScreen(App& app) {
  app.uses([] { return Ingredient{"your work", "work", nullptr, Ingredient::Role::kPersonal}; });
  WorkScreen screen;
  if (app.listingIngredients()) return screen;
  for (const SharedDocument& file : app.work.files()) screen.files.push_back(describeFile(app, file));
  for (const Document& document : app.state.attached) {
    if (document.isOneLevel() || app.work.find(document.key())) continue;
    screen.files.push_back(describeFile(app, std::make_shared<Document>(document)));
    screen.files.back().stored = false;
  }
  std::map<std::pair<Kind, std::string>, int> counts;
  for (const auto& [key, document] : app.work.all()) {
    if (document->isOneLevel()) ++counts[{document->kind, document->game}];
  }
  for (const auto& [list, count] : counts)
    screen.lists.push_back(
        describeList(app, list.second, list.first == Kind::kStar ? kStarred : kEdited, count));
  return screen;
}

void changeWork(App& app, Work::Change change, const std::string& deed) {
  if (app.work.change(withLinkedGames(app, std::move(change)), deed))
    app.tell(deed + '.', Notice::Tone::kDone, {{"Undo that", [&app] { undoWorkChange(app); }}});
}

void undoWorkChange(App& app) {
  const std::string deed = app.work.lastDeed();
  if (deed.empty()) return;
  app.attempt([&] {
    app.work.undo();
    app.tell(text("Undone: ", deed, '.'));
  });
}

Work::Change withLinkedGames(const App& app, Work::Change change) {
  const auto has = [&](const Document& document) {
    return app.work.find(document.key()) ||
           std::ranges::count(change.put, document.key(), &Document::key) > 0;
  };
  for (const Document& rules : app.state.attached) {
    if (rules.kind != Kind::kGame || app.site.findGame(rules.game) != nullptr || has(rules) ||
        std::ranges::count(change.put, rules.game, &Document::game) == 0)
      continue;
    for (const Document& document : app.state.attached) {
      if (document.game == rules.game && document.name.empty() && !has(document))
        change.put.push_back(document);
    }
  }
  return change;
}

bool isStarred(const App& app, const Game& game, const Level& level) {
  return !app.work.all().empty() && app.work.find(levelDocument(Kind::kStar, game.name, level).key());
}

void toggleStar(App& app, const Game& game, const Level& level) {
  const Document star = levelDocument(Kind::kStar, game.name, level);
  const bool starred = app.work.find(star.key()) != nullptr;
  app.visit.notice = {};
  app.attempt([&] {
    changeWork(app, starred ? Work::Change{.removedKeys = {star.key()}} : Work::Change{{star}},
               "Removed a star");
  });
}

void removeEdit(App& app, const Game& game, const Level& level) {
  changeWork(app, {.removedKeys = {levelDocument(Kind::kEdit, game.name, level).key()}},
             "Removed an edited level");
}

void removeList(App& app, const WorkScreen::Levels& list) {
  Work::Change change;
  for (const SharedDocument& level : app.work.levels(kindOf(list.source), list.game))
    change.removedKeys.push_back(level->key());
  const std::string deed = "Removed " + counted(std::ssize(change.removedKeys), list.source + " level");
  changeWork(app, std::move(change), deed);
}

void saveWork(App& app) {
  WorkFile file;
  for (const auto& [key, document] : app.work.all()) file.documents.push_back(*document);
  app.host.save("tilewright-work.json", workFileText(file));
}

}  // namespace tw
