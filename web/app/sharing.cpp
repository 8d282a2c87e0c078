#include "web/app/sharing.hpp"

#include <algorithm>

#include "shared/base/bytes.hpp"
#include "shared/render/sheet.hpp"

namespace tw {
namespace {

struct File {
  std::string name;
  std::string content;
};

/// Puts into the state what only this browser has. Returns the file to send if the link is too long.
std::optional<File> makeSelfContained(App& app, AppState& state) {
  std::optional<File> file;
  if (!state.ownLesson.empty()) file = {"lesson.json", state.ownLesson};
  const auto opened = std::ranges::find(app.library.results, state.results, &Listed<Results>::name);
  if (state.page == Page::kResults && state.results.starts_with("file.") &&
      opened != app.library.results.end()) {
    state.ownResults = resultsText(*opened->file.get(app.wait));
    state.results.clear();
  }
  if (state.page == Page::kResults && !state.ownResults.empty()) {
    file = {"results.json", state.ownResults};
    state.ownResults = compactResultsText(parseResults(state.ownResults, "the results"));
    state.arm.reset();
  }
  GameEntry* entry = app.game();
  if (entry == nullptr) return file;
  if (state.page == Page::kLevel && state.editing.level)
    file = {state.game + ".lvl", toText(*state.editing.level)};
  if (state.page != Page::kGallery) return file;
  if (state.request.keep) file = {state.game + "-keep.lvl", toText(*state.request.keep)};
  if (entry->findModel(state.source) != nullptr || state.source == "corpus") return file;
  if (const auto draws = app.draws(*entry, state.source, state.request)) {
    state.source = "linked";
    state.linked.clear();
    for (const Judged& level : draws->head(INT32_MAX)) state.linked += toText(level.sample);
    file = {state.game + ".lvl", state.linked};
  }
  return file;
}

}  // namespace

void shareLink(App& app) {
  AppState state = app.state;
  const std::optional<File> file = makeSelfContained(app, state);
  const std::string link = host::siteAddress() + toLink(state);
  if (file && (link.size() >= kMaxSharedLinkLength || file->content.size() > kMaxUnpackedBytes)) {
    app.notice = {
        "This is too large for a link. Send it as a file instead: it opens when dropped on this page.", true,
        [file = *file] { host::save(file.name, file.content); }, "Save the file"};
    return;
  }
  host::copy(link);
  app.notice = {"Link copied. It shows exactly this."};
}

void exportLevels(App& app, const GameEntry& entry, std::span<const Sample> samples, Export how) {
  const Game& game = entry.game;
  std::vector<Level> levels;
  std::string levelText;
  for (const Sample& sample : samples) {
    levels.push_back(sample.level);
    levelText += samples.size() == 1 ? toText(sample.level) : toText(sample);
  }
  if (levels.empty()) refuse("There is no level to export.");
  if (how == Export::kCopyText) {
    host::copy(levelText);
    app.notice = {text("Copied ", counted(std::ssize(levels), "level"), " as text.")};
  } else if (how == Export::kText) {
    host::save(game.name + ".lvl", levelText);
  } else if (how == Export::kPng) {
    host::savePng(game.name + ".png", renderSheet(game, entry.art, levels, app.state.paths));
  } else {
    // Named by content: a browser renames a second file of the same name, and the map would load the first.
    const std::string stem = text(game.name, '-', contentHash(levelText));
    const TiledMap map = exportTiled(game, entry.art, levels, stem + "-tileset.png");
    host::save(stem + ".json", map.json);
    host::savePng(stem + "-tileset.png", map.tileset);
  }
}

}  // namespace tw
