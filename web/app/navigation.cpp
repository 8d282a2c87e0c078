#include "web/app/navigation.hpp"

#include <algorithm>

namespace tw {
namespace {

AppState withSource(AppState state, const GameEntry& entry, std::string source) {
  if (state.game != entry.game->name) {
    state.editing = {};
    state.compared.clear();
    state.counts.clear();
    state.picked.clear();
    state.across = state.up = "";
    if (!entry.game->findMeasure(state.x)) state.x = AppState().x;
    if (!entry.game->findMeasure(state.y)) state.y = AppState().y;
  }
  state.game = entry.game->name;
  state.filter = {.show = usualShow(entry, source)};
  state.source = std::move(source);
  state.request = state.request.plain();
  state.editing.number.reset();
  state.editing.latent = {};
  state.match = {};
  state.top = 0;
  return state;
}

/// A count that was asked of wide levels, or of one level's variations, makes no sense without them.
void askForUsualLevels(AppState& state) {
  if (state.request.columns == 0 && state.request.rows == 0 && !state.request.keep) return;
  state.request = state.request.plain();
  state.editing.number.reset();
  state.top = 0;
}

}  // namespace

void showPage(App& app, Page page) {
  AppState next = app.state;
  if (page == Page::kCompare || page >= Page::kMap || (page != Page::kGallery && next.request.keep))
    askForUsualLevels(next);
  next.page = page;
  next.choosingGame = false;
  next.match = {.playing = page == Page::kEndless};
  next.controls = false;
  app.go(std::move(next));
}

void switchGame(App& app, const GameEntry& entry) {
  const auto kindOf = [](const std::string& source) { return source.substr(0, source.find('.')); };
  const auto sources = sourcesOf(entry);
  const auto same = std::ranges::find_if(sources, [&](const SourceChoice& choice) {
    return kindOf(choice.name) == kindOf(app.state.source) && kindOf(choice.name) != "file";
  });
  AppState next = withSource(app.state, entry, same == sources.end() ? defaultSource(entry) : same->name);
  if (same != sources.end()) next.filter.show = app.state.filter.show;
  next.choosingGame = next.controls = false;
  if (next.page != Page::kCompare && next.page != Page::kMap) next.page = Page::kGallery;
  app.go(std::move(next));
}

void openLevel(App& app, const GameEntry& entry, const Sample& sample, std::optional<int> number) {
  AppState next =
      entry.game->name == app.state.game ? app.state : withSource(app.state, entry, defaultSource(entry));
  next.page = Page::kLevel;
  next.editing = {.level = sample.level, .asked = sample.asked, .keep = next.request.keep};
  if (next.request.latent.empty()) next.editing.number = number;
  if (next.request.keep) askForUsualLevels(next);
  next.request.latent.clear();
  next.match = {};
  next.controls = false;
  app.go(std::move(next));
  app.editor = {};  // even if it is the level last edited, which must now stay as it was saved
}

void showSource(App& app, const GameEntry& entry, const std::string& source) {
  AppState next = withSource(app.state, entry, source);
  next.page = Page::kGallery;
  next.filter.show = Show::kAll;
  app.go(std::move(next));
}

}  // namespace tw
