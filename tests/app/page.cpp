#include "tests/app/page.hpp"

#include <nlohmann/json.hpp>

#include "native/onnx/runtime.hpp"
#include "shared/base/bytes.hpp"
#include "shared/judge/targets.hpp"
#include "shared/model/requests.hpp"

namespace tw::test {
namespace {

Json fileEntry(const std::string& path) { return {{"path", path}, {"bytes", 1}}; }

std::string siteFile(const std::string& path) {
  return path.ends_with("/search") ? ModelFile(TILEWRIGHT_ROOT "/" + path).bytes : fileText(path);
}

Json modelEntry(const std::string& path) {
  const std::string bytes = siteFile(path);
  const Model model = readModel(bytes, path);
  Json entry = Json::parse(cardText(model));
  for (const char* key : {"pairs", "scores", "planner"}) entry.erase(key);
  entry.update({{"hash", contentHash(bytes)},
                {"file", fileEntry(path)},
                {"retired", path.find("/retired/") != std::string::npos}});
  if (model.card.family == Family::kPlanner) entry["extents"] = toText(model.game, extentsOf(model.card));
  return entry;
}

/// As tools/site.mjs writes it.
std::string makeCatalog() {
  const Json contents = Json::parse(fileText("assets/contents.json"));
  Json catalog{{"added", Json::array()}};
  for (const std::string game : contents["games"]) {
    Json entry{{"game", gameText(game)},
               {"art", fileText(text("assets/games/", game, "/art.json"))},
               {"picture", text(gameOf(game).empty())},
               {"models", Json::array()}};
    const std::string folder = text("assets/games/", game);
    const bool hasCorpus = std::filesystem::exists(text(TILEWRIGHT_ROOT "/", folder, "/corpus.lvl.gz"));
    if (hasCorpus) entry["corpus"] = fileEntry(folder + "/corpus.lvl.gz");
    if (definitionOf(game).recipe.search) entry["examples"] = fileEntry(folder + "/example.lvl");
    const Path models = text(TILEWRIGHT_ROOT "/assets/models/", game);
    for (const auto& file : std::filesystem::recursive_directory_iterator(models)) {
      if (file.is_regular_file())
        entry["models"].push_back(modelEntry(file.path().lexically_relative(TILEWRIGHT_ROOT)));
    }
    if (definitionOf(game).recipe.search) entry["models"].push_back(modelEntry(folder + "/search"));
    catalog["games"].push_back(entry);
  }
  for (const char* kind : {"results", "lessons"}) {
    for (const std::string name : contents[kind]) {
      catalog[kind].push_back({{"name", name},
                               {"title", name},
                               {"summary", ""},
                               {"file", fileEntry(text("assets/", kind, '/', name, ".json"))}});
    }
  }
  return catalog.dump();
}

const std::string& catalog() {
  static const std::string made = makeCatalog();
  return made;
}

}  // namespace

Promise FakeBrowser::later(std::function<std::string()> answer) {
  auto promise = std::make_shared<Reply>();
  waiting_.emplace_back(promise, std::move(answer));
  return promise;
}

bool FakeBrowser::answerOne() {
  if (waiting_.empty()) return false;
  const auto [wanted, answer] = waiting_.front();
  waiting_.pop_front();
  if (const Promise promise = wanted.lock()) {
    try {
      *promise = {Reply::Status::kArrived, 1, answer()};
    } catch (const InputError& error) {
      *promise = {Reply::Status::kFailed, 0, error.what()};
    }
  }
  return true;
}

Promise FakeBrowser::download(const std::string& path) {
  return later([path] { return siteFile(path); });
}

Promise FakeBrowser::run(const std::string& modelHash, std::string_view onnx, const Job& job) {
  static std::map<std::string, Generator> generators;
  if (!generators.contains(modelHash))
    generators.try_emplace(modelHash, ModelFile("the model", std::string(onnx)));
  return later([&generator = generators.at(modelHash), message = toMessage(job)] {
    const auto work = startJob(generator.model(), parseJob(message));
    while (Call* call = work->next()) generator.run(*call);
    return work->answer();
  });
}

Promise FakeBrowser::copy(const std::string& text) {
  return later([this, text] {
    if (!allowsCopying) refuse("not allowed");
    return clipboard = text;
  });
}

Promise FakeBrowser::store(std::span<const Document> put, std::span<const std::string> removedKeys) {
  if (!allowsStoring) return later([]() -> std::string { refuse("it has no room"); });
  for (const std::string& key : removedKeys) store_.erase(key);
  for (const Document& document : splitDocuments(joinDocuments(put))) store_[document.key()] = document;
  return later([] { return ""; });
}

void FakeBrowser::setAddress(const std::string& fragment, bool newEntry) {
  (newEntry ? history.emplace_back() : history.back()) = fragment;
}

Tab::Tab(std::string_view link, Store kept)
    : store(std::move(kept)), browser(store), app(browser, Library(browser, catalog())) {
  Work::Change stored;
  for (const auto& [key, document] : store) stored.put.push_back(document);
  app.work.receive(stored);
  app.openLink(link.find('#') == std::string_view::npos ? text('#', link)
                                                        : text(link.substr(link.find('#'))));
  settle();
}

void Tab::settle() {
  do {
    app.update();
  } while (browser.answerOne());
}

void Tab::open(std::vector<OpenedFile> files) {
  openFiles(app, std::move(files));
  settle();
}

void Tab::accept(std::string_view offer) {
  const std::vector<Notice::Offer> offers = app.visit.notice.offers;
  const auto found = std::ranges::find(offers, offer, &Notice::Offer::label);
  REQUIRE_MESSAGE(found != offers.end(), notice());
  found->accept();
  settle();
}

void Tab::paint(Brush brush, Position from, Position to) {
  app.visit.brush = brush;
  app.editor.paint(app, *entry().game, from, to);
  app.editor.endStroke(app);
  settle();
}

std::vector<Level> Tab::gallery(int count) {
  REQUIRE_MESSAGE(screen<GalleryScreen>().cache, screen<GalleryScreen>().wait.error);
  for (;; settle()) {
    if (auto samples = app.gallery.gather(count)) return levelsOf(std::move(*samples));
  }
}

std::vector<Level> Tab::saved(Document::Kind kind) {
  std::vector<Level> levels;
  for (const SharedDocument& document : app.work.levels(kind, app.state.game))
    levels.push_back(levelIn(*document, *entry().game).value_or(Level{}));
  return levels;
}

std::string linkTo(std::string_view game, const Level& level) {
  return toLink({.page = Page::kLevel, .game = text(game), .editing = {.level = level}});
}

std::vector<OpenedFile> ownGame(const std::string& folder) {
  Json rules = Field::parse(gameText("cave"), "cave").json();
  rules["name"] = "burrow";
  rules["title"] = "Burrow";
  return {{folder + "game.json", rules.dump(2)},
          {folder + "art.json", fileText("assets/games/cave/art.json")}};
}

}  // namespace tw::test
