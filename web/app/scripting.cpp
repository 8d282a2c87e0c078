#include "web/app/scripting.hpp"

#include <nlohmann/json.hpp>

namespace tw {
namespace {

using MaybeText = std::optional<std::string>;

MaybeText unlessFailed(const Wait& wait) {
  if (!wait.error.empty()) refuse(wait.error);
  return std::nullopt;
}

/// The gallery is there to ask on any page.
MaybeText fromGallery(App& app, const std::function<MaybeText(const GameEntry&, SampleCache&, Wait&)>& read) {
  app.update();
  if (const auto* wait = std::get_if<Wait>(&app.screen); wait != nullptr && app.state.page != Page::kLevel)
    return unlessFailed(*wait);
  Wait wait{.error = app.linkError};
  const GameEntry* entry = app.linkError.empty() && app.site.added.empty() ? app.game(wait) : nullptr;
  const auto cache = entry == nullptr ? nullptr : followGallery(app, *entry, wait);
  if (!cache) return unlessFailed(wait);
  if (MaybeText answer = read(*entry, *cache, wait)) return answer;
  return unlessFailed(wait.error.empty() ? cache->wait() : wait);
}

}  // namespace

MaybeText levelsForScript(App& app, int count) {
  return fromGallery(app, [&](const GameEntry& entry, SampleCache&, Wait&) -> MaybeText {
    const auto samples = app.gallery.gather(count);
    if (!samples) return std::nullopt;
    if (std::ssize(*samples) < count && !app.gallery.gaveUp().empty()) refuse(app.gallery.gaveUp());
    return sampleText(app, entry, *samples);
  });
}

MaybeText scoresForScript(App& app, int count) {
  return fromGallery(app, [&](const GameEntry& entry, SampleCache& cache, Wait& wait) -> MaybeText {
    cache.head(count);  // sampled while the corpus loads
    const auto corpus = corpusOf(app, entry, wait);
    const Scores* scores = corpus || !entry.corpus.exists() ? cache.scores(count, corpus.get()) : nullptr;
    return scores == nullptr ? std::nullopt : MaybeText(toJson(*scores).dump());
  });
}

MaybeText raceForScript(App& app) {
  app.update();
  if (const auto* wait = std::get_if<Wait>(&app.screen)) return unlessFailed(*wait);
  const auto* screen = std::get_if<MatchScreen>(&app.screen);
  if (screen == nullptr || !screen->match || screen->match->racers().empty()) refuse("no race is open");
  if (const Racer* awaited = screen->match->awaited()) return unlessFailed(awaited->wait);
  Json all;
  for (const Racer& racer : screen->match->racers()) {
    const Player& last = racer.states.back();
    all.push_back({{"name", racer.isPerson ? "player" : racer.name},
                   {"finishTicks", last.fate == Fate::kWon ? last.ticks : 0},
                   {"actions", racer.isPerson ? racer.name : join(racer.recording.actions, "")},
                   {"stateHash", stateHash(racer.states)}});
  }
  return all.dump();
}

}  // namespace tw
