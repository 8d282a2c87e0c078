#include "web/app/app.hpp"

#include <algorithm>
#include <utility>

#include "shared/base/bytes.hpp"
#include "web/app/opening.hpp"

namespace tw {
namespace {

constexpr int kNoticeMilliseconds = 4000;

/// What tells one screen from another, as against the settings of one.
auto screenOf(const AppState& s) {
  return std::tuple(s.page, s.game, s.match.on() && s.page != Page::kEndless, s.arm, s.lesson, s.step,
                    s.choosingGame);
}

/// Whether Back should return to `before`. Scrolling, painting and sliding would flood the history.
bool isNewPlace(const AppState& before, const AppState& now) {
  const auto place = [](const AppState& s) {
    return std::tie(s.source, s.request.seed, s.request.features, s.request.columns, s.request.rows,
                    s.filter.show, s.group);
  };
  const bool runLost = !now.match.runs.starts_with(before.match.runs) ||
                       (now.match.moves.empty() && before.match.moves.size() > 1);
  return place(before) != place(now) || runLost;
}

}  // namespace

App::App(Host& outside, Library ofSite)
    : host(outside), work(outside), site(std::move(ofSite)), library(site) {}

void App::go(AppState next) {
  editor.endStroke(*this);
  next.presenting |= state.presenting;
  before_ = state = std::move(next);
  visit = {visit.number + 1};
  linkError.clear();
}

AppState App::frontPage() const {
  return site.games.empty() ? AppState() : AppState{.game = site.games.front().game->name};
}

void App::openLink(std::string_view fragment) {
  try {
    AppState linked = trimmed(fragment).size() <= 1 ? frontPage() : parseLink(fragment);
    state.presenting = false;
    go(std::move(linked));
  } catch (const InputError& error) {
    visit = {visit.number + 1};
    linkError = error.what();
  }
  inAddress_.reset();
}

const GameEntry* App::game(std::string_view name, Wait& wait) {
  const GameEntry* entry = library.findGame(name);
  if (entry == nullptr) {
    wait = {.error = text("This site does not have the game '", name,
                          "'. Open its game.json, or a model of it, to see this link.")};
    return nullptr;
  }
  uses([&] {
    if (site.isPublished(entry->rulesFile)) return Ingredient{};
    const auto rules = std::make_shared<Document>(rulesDocument(text(name), entry->rulesFile->content));
    return Ingredient{"the rules of " + entry->game->title, rules->content, rules};
  });
  uses([&] {
    std::vector<std::pair<std::string, std::string>> lenders;
    for (const auto& [lender, art] : site.publishedArt()) {
      if (lender == name && art == entry->artFile) return Ingredient{};
      lenders.emplace_back(lender, art->content);
    }
    if (!entry->artFile) return Ingredient{};
    const auto art = std::make_shared<Document>(artDocument(text(name), entry->artFile->content, lenders));
    return Ingredient{"the art of " + entry->game->title, "art " + art->content, art,
                      Ingredient::Role::kDetail};
  });
  return entry;
}

void App::uses(const std::function<Ingredient()>& describe) {
  if (ingredients_ != nullptr) ingredients_->push_back(describe());
}

std::vector<Ingredient> App::ingredients() {
  std::vector<Ingredient> all;
  ingredients_ = &all;
  followState();
  ingredients_ = nullptr;
  std::erase_if(all, [](const Ingredient& ingredient) { return ingredient.fingerprint.empty(); });
  return all;
}

void App::tell(std::string words, Notice::Tone tone, std::vector<Notice::Offer> offers) {
  const bool passing = tone == Notice::Tone::kDone && offers.empty();
  // Longer words take longer to read.
  const int milliseconds = kNoticeMilliseconds + 30 * static_cast<int>(words.size());
  visit.notice = {std::move(words), tone, std::move(offers), passing ? host.now() + milliseconds : 0};
  if (passing) host.wakeIn(milliseconds);
}

void App::attempt(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    tell(error.what(), Notice::Tone::kError);
  }
}

void App::copy(const std::string& content, Notice whenCopied) {
  visit.notice = {};
  copying_ = host.copy(content);
  whenCopied_ = std::move(whenCopied);
}

/// A link may name what an added file brings, so nothing is shown until all are in.
bool App::installAddedFiles(Wait& wait) {
  if (site.added.empty()) return true;
  const auto isHere = [&](const Listed<std::string>& added) { return added.file.get(wait) != nullptr; };
  if (std::ranges::count_if(site.added, isHere) < std::ssize(site.added)) return false;
  std::vector<OpenedFile> files;
  for (const Listed<std::string>& added : site.added) files.push_back({added.name, *added.file.get(wait)});
  site.added.clear();
  for (const std::string& complaint : addToSite(site, files)) tell(complaint, Notice::Tone::kError);
  filesRevision_.reset();
  return true;
}

void App::followDocuments() {
  if (filesRevision_ == work.filesRevision() && attached_ == state.attached) return;
  filesRevision_ = work.filesRevision();
  attached_ = state.attached;
  library = site;
  unusable = installAll(library, work.files());
  attachmentError_.clear();
  try {
    for (const Document& document : attached_) {
      if (document.kind == Document::Kind::kGame) library.forgetGameUnlike(document);
      library.install(std::make_shared<Document>(document));
    }
  } catch (const InputError& error) {
    attachmentError_ = text("This link cannot be opened: ", error.what(), '.');
  }
  ++libraryRevision;
  cache.clear();
  tables.clear();
}

/// What follows from a change of the state, whichever control made it.
void App::followChanges() {
  if (screenOf(state) != screenOf(before_)) visit = {visit.number + 1};
  const bool otherSamples = state.source != before_.source || state.request != before_.request;
  if (otherSamples || state.filter != before_.filter) {
    state.top = 0;
    visit.exporting.reset();
  }
  if (otherSamples) {
    state.editing.number.reset();  // the open level is not one of these
    state.editing.latent = {};
  }
}

void App::followReplies() {
  if (visit.notice.until != 0 && host.now() >= visit.notice.until) visit.notice = {};
  if (copying_ && copying_->status != Reply::Status::kWaiting) {
    if (copying_->status == Reply::Status::kArrived)
      tell(whenCopied_.words, whenCopied_.tone, whenCopied_.offers);
    copying_.reset();
  }
  if (work.update()) {
    tell(text("This browser did not store your work (", work.storeError(),
              "). It lasts until you leave the page."),
         Notice::Tone::kError, {{"Save my work to a file", [this] { saveWork(*this); }}});
  }
}

Screen App::makeScreen() {
  if (!attachmentError_.empty()) return Wait{.error = attachmentError_};
  if (Wait ignored; state.choosingGame) return GamesScreen{game(ignored)};
  if (state.page == Page::kResults) return resultsScreen(*this);
  if (state.page == Page::kLessons) return LessonsScreen{};
  if (state.page == Page::kWork) return workScreen(*this);
  Wait wait;
  const GameEntry* entry = game(wait);
  if (entry == nullptr) return wait;
  const bool comparing = state.page == Page::kCompare;
  wait.error = lackedMeasure(
      *entry->game, {comparing ? state.x : state.filter.measure, comparing ? state.y : state.filter.sort});
  if (wait.error.empty() && state.page == Page::kMap)
    wait.error = lackedMeasure(*entry->game, {state.across, state.up});
  if (!wait.error.empty()) return wait;
  if (state.source == AppState().source && entry->findModel(state.source) == nullptr) {
    state.source = defaultSource(*entry);
    if (state.filter.show == Show::kUsable) state.filter.show = usualShow(*entry, state.source);
  }
  state.source = pinned(*entry, state.source);
  if (state.page == Page::kGallery) return galleryScreen(*this, *entry);
  if (state.page == Page::kCompare) return compareScreen(*this, *entry);
  if (state.page == Page::kMap) return mapScreen(*this, *entry);
  if (state.page == Page::kEndless) return endlessScreen(*this, *entry);
  if (!awaitLevel(*this, *entry, wait)) return wait;
  if (state.match.on() && entry->game->inTurns) return turnScreen(*this, *entry);
  if (state.match.on()) return matchScreen(*this, *entry);
  return levelScreen(*this, *entry);
}

void App::followState() {
  followDocuments();
  lessonBar = followLesson(*this);
  if (lessonBar && !lessonBar->lesson && awaitsStep(state)) {
    screen = Wait{"Loading the lesson", 0, lessonBar->wait.error.empty() ? "" : "The lesson is not here."};
    return;
  }
  followDocuments();  // a step may have brought its own
  screen = makeScreen();
}

void App::writeAddress() {
  if (inAddress_ == state) return;
  host.setAddress(toLink(state),
                  inAddress_ && (visit.number != visitInAddress_ || isNewPlace(*inAddress_, state)));
  inAddress_ = state;
  visitInAddress_ = visit.number;
}

void App::update() {
  followChanges();
  followReplies();
  lessonBar.reset();
  Wait wait;
  // A link that was refused stays in the address bar, where it can be seen and mended.
  if (!linkError.empty() || !installAddedFiles(wait)) {
    screen = linkError.empty() ? wait : Wait{.error = linkError};
  } else {
    cache.update();
    followState();
    if (cache.behind()) host.wakeIn(0);
    writeAddress();
  }
  before_ = state;
}

}  // namespace tw
